"""A companion to Statis Pro Basketball: the playmat's bookkeeping. Pure. It invents no cards."""

from buzzboard.sports.basketball._chart import Grade, Outcome, column, look_up
from buzzboard.sports.basketball._commands import RandomPlayer
from buzzboard.sports.basketball._fast_break import OUTCOME_WORDS
from buzzboard.sports.basketball._rules import BasketballRules
from buzzboard.sports.basketball._sport import Basketball

__all__ = ["OUTCOME_WORDS", "Basketball", "BasketballRules", "Grade", "Outcome", "RandomPlayer", "column", "look_up"]

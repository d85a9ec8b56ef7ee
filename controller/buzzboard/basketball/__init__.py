"""A companion to Statis Pro Basketball: the playmat's bookkeeping. Pure. It invents no cards."""

from buzzboard.basketball._chart import Grade, Outcome, column, look_up
from buzzboard.basketball._commands import RandomPlayer
from buzzboard.basketball._fast_break import OUTCOME_WORDS
from buzzboard.basketball._rules import BasketballRules
from buzzboard.basketball._sport import Basketball

__all__ = ["OUTCOME_WORDS", "Basketball", "BasketballRules", "Grade", "Outcome", "RandomPlayer", "column", "look_up"]

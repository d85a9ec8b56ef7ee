"""The rules of a tournament day: check-in, seeding games, standings and the bracket. Pure.

Two things move a tournament: the desk's commands, and facts heard from the tables. A fact says how something stands,
not what happened, so hearing one twice, late or out of order does no harm. After either, `_settle` carries winners
forward and offers waiting games to free tables.
"""

from buzzboard.tournament._commands import COMMANDS, DeskCommand, Entrant, NewTournament, RedoDesk, UndoDesk
from buzzboard.tournament._decide import begin, decide
from buzzboard.tournament._entries import read_teams
from buzzboard.tournament._exports import match_rows, standing_rows
from buzzboard.tournament._facts import Fact, TablesFact, hear, hear_again, subject
from buzzboard.tournament._games import NO_MATCH, GameFact
from buzzboard.tournament._state import Inspected, Stage, Tournament
from buzzboard.tournament._stored import STORED
from buzzboard.tournament._view import TournamentView, assignments, view

__all__ = [
    "COMMANDS",
    "NO_MATCH",
    "STORED",
    "DeskCommand",
    "Entrant",
    "Fact",
    "GameFact",
    "Inspected",
    "NewTournament",
    "RedoDesk",
    "Stage",
    "TablesFact",
    "Tournament",
    "TournamentView",
    "UndoDesk",
    "assignments",
    "begin",
    "decide",
    "hear",
    "hear_again",
    "match_rows",
    "read_teams",
    "standing_rows",
    "subject",
    "view",
]

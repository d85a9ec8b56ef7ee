"""The rules of a tournament day: check-in, seeding games, standings and the bracket. Pure.

Two things move a tournament: the desk's commands, and facts heard from the tables. A fact says how something stands,
not what happened, so hearing one twice, late or out of order does no harm. After either, `_settle` carries winners
forward and offers waiting games to free tables.
"""

from buzzboard.tournament._commands import COMMANDS, DeskCommand, Entrant, NewTournament, UndoDesk
from buzzboard.tournament._decide import begin, decide
from buzzboard.tournament._entries import read_teams
from buzzboard.tournament._facts import Fact, GameFact, TablesFact, hear, subject
from buzzboard.tournament._state import Inspected, Stage, Tournament
from buzzboard.tournament._stored import STORED
from buzzboard.tournament._view import TournamentView, assignments, match_rows, standing_rows, view

__all__ = [
    "COMMANDS",
    "STORED",
    "DeskCommand",
    "Entrant",
    "Fact",
    "GameFact",
    "Inspected",
    "NewTournament",
    "Stage",
    "TablesFact",
    "Tournament",
    "TournamentView",
    "UndoDesk",
    "assignments",
    "begin",
    "decide",
    "hear",
    "match_rows",
    "read_teams",
    "standing_rows",
    "subject",
    "view",
]

"""The rules of a tournament day: check-in, seeding games, standings and the bracket. Pure.

Two things move a tournament: the desk's commands, and facts heard from the tables. A fact says how something stands,
not what happened, so hearing one twice, late or out of order does no harm. After either, `_settle` carries winners
forward and offers waiting games to free tables.
"""

from buzzboard.tournament._commands import (
    COMMANDS,
    ChooseRules,
    DeskCommand,
    Entrant,
    NewTournament,
    RedoDesk,
    Reopen,
    UndoDesk,
)
from buzzboard.tournament._decide import begin, decide, reopened, with_rules
from buzzboard.tournament._entries import read_season_teams, read_teams
from buzzboard.tournament._exports import match_rows, standing_rows
from buzzboard.tournament._facts import Fact, TablesFact, hear, hear_again, subject
from buzzboard.tournament._for_tables import Fixtures, assignments, fixtures
from buzzboard.tournament._games import NO_MATCH, GameFact, friendlies
from buzzboard.tournament._offers import at_rest
from buzzboard.tournament._outline import Outline, game_stamp, games_known, outline
from buzzboard.tournament._standings import Place, standings, tie_breaks
from buzzboard.tournament._state import Final, Format, How, Inspected, Match, Result, Stage, Team, Tournament, owner_of
from buzzboard.tournament._stored import STORED
from buzzboard.tournament._view import TournamentView, view

__all__ = [
    "COMMANDS",
    "NO_MATCH",
    "STORED",
    "ChooseRules",
    "DeskCommand",
    "Entrant",
    "Fact",
    "Final",
    "Fixtures",
    "Format",
    "GameFact",
    "How",
    "Inspected",
    "Match",
    "NewTournament",
    "Outline",
    "Place",
    "RedoDesk",
    "Reopen",
    "Result",
    "Stage",
    "TablesFact",
    "Team",
    "Tournament",
    "TournamentView",
    "UndoDesk",
    "assignments",
    "at_rest",
    "begin",
    "decide",
    "fixtures",
    "friendlies",
    "game_stamp",
    "games_known",
    "hear",
    "hear_again",
    "match_rows",
    "outline",
    "owner_of",
    "read_season_teams",
    "read_teams",
    "reopened",
    "standing_rows",
    "standings",
    "subject",
    "tie_breaks",
    "view",
    "with_rules",
]

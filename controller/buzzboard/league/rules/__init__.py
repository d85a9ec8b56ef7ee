"""The rules of a tournament or a season: check-in, seeding games, standings and the bracket. Pure.

Two things change a tournament: the desk's commands, and facts reported by the tables. A fact gives the current state of
something, not an event, so receiving one twice, late or out of order is harmless. After either kind of change,
`_settle` carries winners forward and offers waiting games to free tables.
"""

from buzzboard.league.rules._commands import (
    COMMANDS,
    ChooseRules,
    DeskCommand,
    Entrant,
    NewTournament,
    RedoDesk,
    ReopenTournament,
    UndoDesk,
)
from buzzboard.league.rules._decide import begin, decide, reopened, with_rules
from buzzboard.league.rules._facts import (
    NO_MATCH,
    Fact,
    GameFact,
    TablesFact,
    apply_facts,
    friendlies,
    owner_of,
    reapply_facts,
    subject,
)
from buzzboard.league.rules._for_tables import Fixtures, assignments, fixtures
from buzzboard.league.rules._settle import at_rest
from buzzboard.league.rules._standings import Place, standings, tie_breaks
from buzzboard.league.rules._state import Final, How, Inspected, Match, Result, Stage, Tournament
from buzzboard.league.rules._stored import STORED, Outline, game_stamp, games_known, outline
from buzzboard.league.rules._team_list import read_teams
from buzzboard.league.rules._view import TournamentView, match_rows, standing_rows, view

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
    "GameFact",
    "How",
    "Inspected",
    "Match",
    "NewTournament",
    "Outline",
    "Place",
    "RedoDesk",
    "ReopenTournament",
    "Result",
    "Stage",
    "TablesFact",
    "Tournament",
    "TournamentView",
    "UndoDesk",
    "apply_facts",
    "assignments",
    "at_rest",
    "begin",
    "decide",
    "fixtures",
    "friendlies",
    "game_stamp",
    "games_known",
    "match_rows",
    "outline",
    "owner_of",
    "read_teams",
    "reapply_facts",
    "reopened",
    "standing_rows",
    "standings",
    "subject",
    "tie_breaks",
    "view",
    "with_rules",
]

"""The table service: joins the rules, the board, the scale, the journal and the feed. It knows no sport."""

from buzzboard.table._board import BOARD_ACTIONS, NO_GAME_PLAN, Board, BoardView
from buzzboard.table._events import BoardStopped
from buzzboard.table._inspection_records import (
    INSPECTION_KIND,
    ListedInspection,
    find_inspection,
    list_inspections,
    standing_inspections,
)
from buzzboard.table._inspector import StationView
from buzzboard.table._joiner import Joiner, JoinView
from buzzboard.table._live_game import Accepted
from buzzboard.table._logos import find_logo, keep_logo
from buzzboard.table._membership import Membership, kept_membership
from buzzboard.table._next import Next
from buzzboard.table._previews import Preview
from buzzboard.table._relay import Relay
from buzzboard.table._station import SCALE_ACTIONS, ScaleView, Station
from buzzboard.table._table import State, Table
from buzzboard.table._team_records import TEAM_KIND, ListedTeam
from buzzboard.table._teams import WholeTeam

__all__ = [
    "BOARD_ACTIONS",
    "INSPECTION_KIND",
    "NO_GAME_PLAN",
    "SCALE_ACTIONS",
    "TEAM_KIND",
    "Accepted",
    "Board",
    "BoardStopped",
    "BoardView",
    "JoinView",
    "Joiner",
    "ListedInspection",
    "ListedTeam",
    "Membership",
    "Next",
    "Preview",
    "Relay",
    "ScaleView",
    "State",
    "Station",
    "StationView",
    "Table",
    "WholeTeam",
    "find_inspection",
    "find_logo",
    "keep_logo",
    "kept_membership",
    "list_inspections",
    "standing_inspections",
]

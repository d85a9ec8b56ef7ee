"""The events that a table adds to its sport's."""

from dataclasses import dataclass
from typing import Literal

from buzzboard.board import Control, StopReason
from buzzboard.games import GameMoved
from buzzboard.records import Rewritten, Undone
from buzzboard.sport import Event


@dataclass(frozen=True, slots=True, kw_only=True)
class BoardStarted(Event):
    """The board came on, for at most `limit_ms`."""

    type: Literal["board_started"] = "board_started"
    run: str
    by: Control
    limit_ms: int


@dataclass(frozen=True, slots=True, kw_only=True)
class BoardStopped(Event):
    """The board went off."""

    type: Literal["board_stopped"] = "board_stopped"
    run: str
    elapsed_ms: float
    reason: StopReason


@dataclass(frozen=True, slots=True, kw_only=True)
class TableNotice(Event):
    """Anything else that happened at the table, in words."""

    type: Literal["rerun", "run_interrupted", "board_unconfirmed", "clock_expired"]


@dataclass(frozen=True, slots=True, kw_only=True)
class GameClockNotice(Event):
    """A timed game's clock has run down to its warning, or to 0:00."""

    type: Literal["game_clock_warning", "game_clock_expired"]
    seconds_left: int


EVENT_TYPES = (BoardStarted, BoardStopped, Undone, Rewritten, GameMoved, TableNotice, GameClockNotice)

"""The fields that a change may set, as keyword arguments that mypy can check. A test holds each to its dataclass."""

from typing import TypedDict

from buzzboard.basketball._chart import Grade, Position
from buzzboard.basketball._state import Break, CardRatings, HomeTimeout, Pause, Player, Team
from buzzboard.sport import Side


class PlayerFields(TypedDict, total=False):
    name: str
    positions: tuple[Position, ...]
    ratings: CardRatings | None
    resting_from: Position | None
    points: int
    assists: int
    fouls: int


class TeamFields(TypedDict, total=False):
    players: tuple[Player, ...]
    lineup: tuple[int, ...]
    guarding: tuple[Position, ...]
    by_period: tuple[int, ...]
    fouls: int
    timeouts: int
    offense: Grade | None
    defense: Grade | None


class StateFields(TypedDict, total=False):
    dead_ball: int
    home_court: int
    home: Team
    away: Team
    quarter: int
    cards: int
    discards: int
    possession: Side | None
    advances: int
    pause: Pause | None
    home_timeout: HomeTimeout | None
    awaiting_rpg: Break | None
    last_foul: tuple[Side, int | None] | None
    final: bool
    last_play: str | None

"""The fields that a change may set, as keyword arguments that mypy can check. A test holds each to its dataclass."""

from typing import TypedDict

from buzzboard.football._state import Flag, GameTime, Overtime, Play, Team
from buzzboard.football._terms import Call, DecidedBy, Method, Part, Phase, Step
from buzzboard.sport import Side


class TeamFields(TypedDict, total=False):
    timeouts: int
    scrambles: int
    kicks_out: int
    score: int
    by_quarter: tuple[int, ...]
    named: tuple[tuple[Part, str], ...]
    method: Method


class PlayFields(TypedDict, total=False):
    step: Step
    set: tuple[Side, ...]
    audibles: int
    call: Call | None
    carrier: Side | None
    player: str | None
    interceptor: str | None
    override: str | None
    stopped: bool
    punt_yards: int | None


class StateFields(TypedDict, total=False):
    home: Team
    away: Team
    plays_left: int | None
    clocks: bool
    phase: Phase
    quarter: int
    time: GameTime | None
    possession: Side | None
    ball_on: int | None
    down: int | None
    to_go: int | None
    try_from: tuple[int, int] | None
    free_kick: bool
    opening_receiver: Side | None
    second_half_choice: Side | None
    choosing: bool
    left_end: Side
    play: Play
    flag: Flag | None
    kickoff_fouls: tuple[Flag, ...]
    overtime: Overtime | None
    winner: Side | None
    decided_by: DecidedBy | None
    last_play: str | None

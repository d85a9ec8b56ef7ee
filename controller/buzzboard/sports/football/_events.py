"""Football's events. The report is built from events alone, so each carries all the facts that it needs."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from buzzboard.sports import Event, Side
from buzzboard.sports.football._enums import Foul, Part


class PlayKind(StrEnum):
    RUN = "run"
    SCRAMBLE = "scramble"
    SACK = "sack"
    COMPLETE = "complete"
    INCOMPLETE = "incomplete"
    INTERCEPTED = "intercepted"
    PUNT = "punt"
    FIELD_GOAL = "field_goal"
    MISSED_FIELD_GOAL = "missed_field_goal"
    KICK_RETURN = "kick_return"
    KICKOFF = "kickoff"
    ONSIDE_KICK = "onside_kick"
    TRY = "try"
    PUNT_RETURN = "punt_return"


GAINS = (PlayKind.RUN, PlayKind.SCRAMBLE, PlayKind.COMPLETE, PlayKind.SACK)
"""The plays whose yards move the offense."""

PART_BY_PLAY_KIND = {
    PlayKind.RUN: Part.RUNNER,
    PlayKind.SCRAMBLE: Part.PASSER,
    PlayKind.SACK: Part.PASSER,
    PlayKind.COMPLETE: Part.RECEIVER,
    PlayKind.INCOMPLETE: Part.RECEIVER,
    PlayKind.KICK_RETURN: Part.RETURNER,
    PlayKind.PUNT_RETURN: Part.RETURNER,
    PlayKind.PUNT: Part.KICKER,
    PlayKind.FIELD_GOAL: Part.KICKER,
    PlayKind.MISSED_FIELD_GOAL: Part.KICKER,
}
"""The part that a play's `player` had in it."""


class Loss(StrEnum):
    INTERCEPTION = "interception"
    FUMBLE = "fumble"
    DOWNS = "downs"


@dataclass(frozen=True, slots=True, kw_only=True)
class Played(Event):
    """A play's result. `team` had the ball; `ball_on` and `down` are as at the snap.

    A punt's return follows the punt as a play of its own, which had no snap.
    """

    type: Literal["play"] = "play"
    kind: PlayKind
    quarter: int
    situation: str
    ball_on: int | None
    down: int | None
    yards: int
    player: str | None = None
    passer: str | None = None
    defender: str | None = None
    seconds_left: int | None = None
    """In a timed game, the game clock when the result was entered."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Scored(Event):
    """Points for `team`, with the score after them."""

    type: Literal["touchdown", "field_goal", "safety", "extra_point", "two_point"]
    points: int
    home_score: int
    away_score: int
    player: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Turnover(Event):
    """`team` lost the ball."""

    type: Literal["turnover"] = "turnover"
    how: Loss


@dataclass(frozen=True, slots=True, kw_only=True)
class Penalised(Event):
    """A foul by `team` was walked off. On a down, `offense` had the ball, and it was at `ball_on` before."""

    type: Literal["penalty"] = "penalty"
    foul: Foul
    yards: int
    player: str | None = None
    quarter: int | None = None
    offense: Side | None = None
    ball_on: int | None = None
    name: str | None = None
    """The ruleset's name for the foul, when `foul` is `own`."""


NoticeType = Literal[
    "game_started", "toss", "first_down", "timeout", "flag", "free_play", "penalty_declined", "last_play",
    "quarter_ended", "half_time", "overtime", "final", "corrected", "override", "clocks", "step", "game_clock",
]  # fmt: skip


@dataclass(frozen=True, slots=True, kw_only=True)
class Notice(Event):
    """Anything else that happened, described only by its `text`."""

    type: NoticeType
    quarter: int


EVENT_TYPES = (Played, Scored, Turnover, Penalised, Notice)

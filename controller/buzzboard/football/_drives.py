"""Groups the plays from scrimmage into drives."""

from collections.abc import Sequence
from dataclasses import dataclass

from buzzboard.football._events import GAINS, Played, PlayKind, Turnover
from buzzboard.sport import Event, Side

_KICKS = {PlayKind.PUNT: "Punt", PlayKind.FIELD_GOAL: "Field goal", PlayKind.MISSED_FIELD_GOAL: "Missed field goal"}
_ENDINGS = {
    "touchdown": "Touchdown",
    "safety": "Safety",
    "half_time": "Half-time",
    "overtime": "End of regulation",
    "final": "End of game",
}


@dataclass(slots=True)
class Drive:
    """`start` and `end` are counted from `team`'s goal line."""

    team: Side
    quarter: int
    start: int
    end: int
    plays: int
    outcome: str


def drives_in(events: Sequence[Event]) -> list[Drive]:
    drives: list[Drive] = []
    drive: Drive | None = None
    for event in events:
        if isinstance(event, Played) and event.down is not None:
            assert event.team is not None
            assert event.ball_on is not None
            if drive is None or drive.team is not event.team:
                if drive:
                    drive.outcome = "Corrected"
                drive = Drive(event.team, event.quarter, event.ball_on, event.ball_on, plays=0, outcome="Under way")
                drives.append(drive)
            drive.plays += 1
            drive.end = event.ball_on + (event.yards if event.kind in GAINS else 0)
        if drive and (outcome := _ending(event)):
            drive.outcome = outcome
            drive = None
    return drives


def _ending(event: Event) -> str | None:
    if isinstance(event, Played):
        return _KICKS.get(event.kind)
    if isinstance(event, Turnover):
        return event.how.capitalize()
    return _ENDINGS.get(event.type)

"""Groups the plays from scrimmage into drives."""

from collections.abc import Sequence
from dataclasses import dataclass

from buzzboard.sports import Event, Side
from buzzboard.sports.football._events import GAINS, Penalised, Played, PlayKind, Turnover

_UNDER_WAY = "Under way"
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
        if moved := _as_a_drive(event):
            if drive and drive.team is moved.team:
                drive.plays += moved.plays
                drive.end = moved.end
            else:
                if drive:
                    drive.outcome = "Corrected"
                drives.append(drive := moved)
        if drive and (outcome := _ending(event)):
            drive.outcome = outcome
            drive = None
    return drives


def _as_a_drive(event: Event) -> Drive | None:
    """A play or a foul on a down, as a drive of its own."""
    if isinstance(event, Played) and event.team and event.down and event.ball_on:
        yards = event.yards if event.kind in GAINS else 0
        return Drive(event.team, event.quarter, event.ball_on, event.ball_on + yards, 1, _UNDER_WAY)
    if isinstance(event, Penalised) and event.offense and event.quarter and event.ball_on:
        yards = -event.yards if event.team is event.offense else event.yards
        return Drive(event.offense, event.quarter, event.ball_on, event.ball_on + yards, 0, _UNDER_WAY)
    return None


def _ending(event: Event) -> str | None:
    if isinstance(event, Played):
        return _KICKS.get(event.kind)
    if isinstance(event, Turnover):
        return event.how.capitalize()
    return _ENDINGS.get(event.type)

"""The board's events, and the notices for a run that a fault interrupted."""

from dataclasses import dataclass
from typing import Literal

from buzzboard.relay_process import Control, Mode, RunReport, StopReason
from buzzboard.sports import Event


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


_CAUSES: dict[str | None, str] = {
    StopReason.LEASE_LAPSED: "the table stalled",
    StopReason.SHUTDOWN: "Buzzboard was stopped",
    StopReason.RELAY_FAILED: "the relay process failed",
}
_PICO_CAUSES = _CAUSES | {
    StopReason.LEASE_LAPSED: "the Pico stopped hearing from the table",
    StopReason.RELAY_FAILED: "the link to the Pico broke",
}


def _subject(run: str) -> str:
    return "The run" if run == "open" else f"The {run.replace('_', ' ')} run"


def interruption_notice(report: RunReport, mode: Mode) -> str | None:
    """The notice for a run that a fault stopped. None for a start, or a stop that a coach or the rules asked for."""
    if cause := (_PICO_CAUSES if mode is Mode.PICO else _CAUSES).get(report.reason):
        return f"{_subject(report.run)} was interrupted after {report.elapsed_ms / 1000:.1f} s: {cause}."
    return None


def interrupted_by_crash(run: str, timed_left_ms: float | None) -> str:
    """`timed_left_ms` is what a timed run had when it began. How much of that it used is not known."""
    text = f"{_subject(run)} was interrupted: the table went down while the board ran."
    if timed_left_ms is None:
        return text
    return f"{text} It has {round(timed_left_ms / 1000, 1):g} s again, so STOP it early if part of that should count."

"""Words for the coaches about a run that a fault cut short."""

from buzzboard.board import Mode, RunReport, StopReason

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


def cut_short(report: RunReport, mode: Mode) -> str | None:
    """None for a start, and for a stop that a coach or the rules asked for."""
    if cause := (_PICO_CAUSES if mode is Mode.PICO else _CAUSES).get(report.reason):
        return f"{_subject(report.run)} was interrupted after {report.elapsed_ms / 1000:.1f} s: {cause}."
    return None


def lost_with_the_table(run: str, timed_left_ms: float | None) -> str:
    """`timed_left_ms` is what a timed run had when it began. How much of that it used is not known."""
    words = f"{_subject(run)} was interrupted: the table went down while the board ran."
    if timed_left_ms is None:
        return words
    return f"{words} It has {round(timed_left_ms / 1000, 1):g} s again, so STOP it early if part of that should count."

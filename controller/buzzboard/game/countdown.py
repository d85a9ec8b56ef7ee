"""Counts down a time limit within a play, such as the play clock. `now` is in monotonic seconds."""

from typing_extensions import TypedDict

from buzzboard.game.clock import GameClockView
from buzzboard.sports import Clock, Side


class ClockView(TypedDict):
    running: bool
    expired: bool
    name: str | None
    label: str | None
    team: Side | None
    left_ms: int | None
    total_ms: int | None
    game: GameClockView | None
    """The clock of a timed game. The other fields are of the time limit within a play."""


class Countdown:
    def __init__(self) -> None:
        self.clock: Clock | None = None
        self._started: float | None = None
        self._expired = False

    @property
    def running(self) -> bool:
        return self._started is not None and not self._expired

    def follow(self, clock: Clock | None, now: float, *, reset: bool) -> None:
        old, self.clock = self.clock, clock
        if reset or clock is None or old is None or old.since != clock.since:
            self._started = now if clock and (clock.at_once or not clock.from_board_stop) else None
        if reset or clock is None or old is None or old.name != clock.name:
            self._expired = False

    def board_started(self) -> None:
        """The play is under way, so no time limit before it matters any more."""
        self._started, self._expired = None, False

    def board_stopped(self, now: float) -> None:
        if self.clock and self.clock.from_board_stop:
            self._started, self._expired = now, False

    def left_s(self, now: float) -> float:
        return max(0.0, self._started + self.clock.seconds - now) if self.clock and self._started is not None else 0.0

    def newly_expired(self, now: float) -> Clock | None:
        """Returns the clock on the first call after it runs out, and otherwise None."""
        if not self.running or self.left_s(now) > 0:
            return None
        self._expired = True
        return self.clock

    def view(self, now: float, game: GameClockView | None = None) -> ClockView:
        clock = self.clock if self._started is not None else None
        return {
            "running": self.running,
            "expired": self._expired,
            "name": clock.name if clock else None,
            "label": clock.label if clock else None,
            "team": clock.team if clock else None,
            "left_ms": round(self.left_s(now) * 1000) if clock else None,
            "total_ms": clock.seconds * 1000 if clock else None,
            "game": game,
        }

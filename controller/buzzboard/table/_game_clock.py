"""A timed game's clock between two commands. It is a value, so any thread may read it, and the time is passed in."""

import math
from dataclasses import dataclass, replace

from typing_extensions import TypedDict

from buzzboard.sport import ClockReading, GameClock


class GameClockView(TypedDict):
    running: bool
    expired: bool
    """The period's time has run out, and its last play has not been entered."""
    warning: bool
    """No more is left than the ruleset warns of."""
    left_ms: int
    seconds_left: int
    """Rounded up."""
    total_ms: int


@dataclass(frozen=True, slots=True)
class RunningClock:
    rules: GameClock
    """As the last command left it."""
    left: float
    """In seconds, at `since`."""
    since: float
    started: bool

    @classmethod
    def of(cls, rules: GameClock, now: float) -> "RunningClock":
        return cls(rules, rules.seconds_left, now, rules.running)

    def left_at(self, now: float) -> float:
        return max(0.0, self.left - max(0.0, now - self.since)) if self.started else self.left

    def seconds(self, now: float) -> int:
        return math.ceil(self.left_at(now))

    def running(self, now: float) -> bool:
        return self.started and self.left_at(now) > 0

    def switched(self, now: float, *, on: bool) -> "RunningClock":
        return replace(self, left=self.left_at(now), since=now, started=on)

    def with_the_board(self, now: float) -> "RunningClock":
        """The board has started to run."""
        return self.switched(now, on=True) if self.rules.starts_with_board and not self.started else self

    def following(self, rules: GameClock, now: float) -> "RunningClock":
        """After a command that came in at `now`. The rules count whole seconds, so the fraction is kept here."""
        if (rules.setting, rules.seconds_left) != (self.rules.setting, self.seconds(now)):
            return self.of(rules, now)
        return RunningClock(rules, self.left_at(now), now, rules.running)

    def reading(self, now: float) -> ClockReading:
        return ClockReading(seconds_left=self.seconds(now), running=self.running(now), period=self.rules.period)

    def view(self, now: float) -> GameClockView:
        seconds = self.seconds(now)
        return {
            "running": self.running(now),
            "expired": seconds == 0,
            "warning": seconds <= self.rules.warning_seconds,
            "left_ms": math.ceil(self.left_at(now) * 1000),
            "seconds_left": seconds,
            "total_ms": self.rules.period_seconds * 1000,
        }

"""A timed game's clock between two commands. It is a value, so any thread may read it, and the time is passed in."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from typing_extensions import TypedDict

from buzzboard.base import minutes_and_seconds
from buzzboard.sports import ClockReading, Event, GameClock

ASLEEP_S = 5.0
"""A running clock is looked at several times a second, so a gap this long means that the computer slept."""


@dataclass(frozen=True, slots=True, kw_only=True)
class GameClockNotice(Event):
    """A timed game's clock has run down to its warning, or to 0:00."""

    type: Literal["game_clock_warning", "game_clock_expired"]
    seconds_left: int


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


class Timekeeper:
    def __init__(self) -> None:
        self.clock: RunningClock | None = None
        self._seconds = 0
        """The reading that was last seen."""
        self._looked: float | None = None
        """When the clock was last seen to be running."""
        self._slept = 0.0

    def now(self, monotonic: float) -> float:
        """The time that the game clock runs by. Windows' monotonic clock counts through sleep, and this does not."""
        if self._looked is not None and monotonic - self._looked > ASLEEP_S:
            self._slept += monotonic - self._looked
        now = monotonic - self._slept
        self._looked = monotonic if self.clock and self.clock.running(now) else None
        return now

    @property
    def counting(self) -> bool:
        """Until `passed` has seen it reach 0:00."""
        return self.clock is not None and self.clock.started and self._seconds > 0

    def follow(self, clock: RunningClock | None) -> None:
        old, self.clock = self.clock, clock
        if clock:
            seconds = clock.seconds(clock.since)
            ran_on = old and old.started and clock.started and old.rules.setting == clock.rules.setting
            self._seconds = min(seconds, self._seconds) if ran_on else seconds

    def until_next_second(self, now: float) -> float | None:
        return self.clock.left_at(now) % 1 if self.clock and self.counting else None

    def passed(self, now: float) -> list[Event] | None:
        """What the clock has run past since this was last asked. None while it shows the same second."""
        if self.clock is None or self.clock.seconds(now) == self._seconds:
            return None
        was, seconds, warning = self._seconds, self.clock.seconds(now), self.clock.rules.warning_seconds
        self._seconds = seconds
        if seconds == 0:
            return [GameClockNotice(type="game_clock_expired", text="Time is up.", seconds_left=0)]
        if seconds <= warning < was:
            text = f"{minutes_and_seconds(warning)} left on the game clock."
            return [GameClockNotice(type="game_clock_warning", text=text, seconds_left=warning)]
        return []

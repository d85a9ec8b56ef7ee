"""Watches a game clock run: says when to warn, to sound the horn and to save. The monotonic time is passed in."""

from buzzboard.sport import Event, minutes_and_seconds
from buzzboard.table._events import GameClockNotice
from buzzboard.table._game_clock import RunningClock

ASLEEP_S = 5.0
"""A running clock is looked at several times a second, so a gap this long means that the computer slept."""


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

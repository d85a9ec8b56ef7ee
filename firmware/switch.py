"""Tells a press of a wired switch from noise and bounce, as the controller's `relay_process/_machine.py` does."""

DEBOUNCE_US = 5_000
REST_US = 50_000
LONG_US = 1_000_000
"""Longer than any time that matters here. Durations are capped at this, so that they stay small integers."""

PRESS, BOUNCE, RELEASE = 1, 2, 3


class Switch:
    """Starts out as closed, so that one held at power-up must be released before it counts."""

    def __init__(self) -> None:
        self.closed = True
        self.held_us = LONG_US
        """The time since the reading last changed."""
        self._reading = True
        self._rested = False

    def is_closing(self) -> bool:
        """Whether the switch reads as closed, but has not yet done so for long enough to count."""
        return self._reading and not self.closed

    def advance(self, us: int) -> None:
        self.held_us = min(LONG_US, self.held_us + us)

    def read(self, closed: bool) -> int:
        """Process a reading, and return `PRESS`, `BOUNCE`, `RELEASE`, or 0 for no change."""
        if closed != self._reading:
            self._reading, self.held_us = closed, 0
        if not closed and self.held_us >= REST_US:
            self._rested = True
        if closed == self.closed or self.held_us < DEBOUNCE_US:
            return 0
        self.closed = closed
        if not closed:
            return RELEASE
        rested, self._rested = self._rested, False
        return PRESS if rested else BOUNCE

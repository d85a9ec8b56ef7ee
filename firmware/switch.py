"""Tells a press of a wired switch from noise and from bounce, as the controller's `board/_switch.py` does."""

DEBOUNCE_US = 5_000
REST_US = 50_000
LONG_US = 1_000_000
"""Longer than any time that matters here. Ages stop at this, so they stay small numbers."""

PRESS, BOUNCE, RELEASE = 1, 2, 3


class Switch:
    """Starts out as closed, so that one held at power-up must be released before it counts."""

    def __init__(self) -> None:
        self.closed = True
        self.held_us = LONG_US
        """Since the reading last changed."""
        self._reading = True
        self._rested = False

    def is_closing(self) -> bool:
        """It reads as closed, but has not done so for long enough to count."""
        return self._reading and not self.closed

    def advance(self, us: int) -> None:
        self.held_us = min(LONG_US, self.held_us + us)

    def read(self, closed: bool) -> int:
        """The edge, or 0."""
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

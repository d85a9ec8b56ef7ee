"""Tells a press of a wired switch from noise and from bounce. Pure: the time is passed in."""

import math
from enum import Enum, auto

DEBOUNCE_S = 0.005
"""A level counts once it has held this long."""
REST_S = 0.05
"""A switch must stay open this long before it can be pressed again. A finger takes longer; a worn contact does not."""


class Edge(Enum):
    PRESS = auto()
    BOUNCE = auto()
    """It has closed again with no rest since it was let go."""
    RELEASE = auto()


class Switch:
    """Starts out as closed, so that one held at start-up must be released before it counts."""

    def __init__(self) -> None:
        self.closed = True
        self.since = -math.inf
        """When the reading last changed."""
        self._reading = True
        self._rested = False

    @property
    def settling(self) -> bool:
        """Whether time alone is about to change something."""
        return self.closed != self._reading or not (self.closed or self._rested)

    def read(self, closed: bool, now: float) -> Edge | None:
        if closed != self._reading:
            self._reading, self.since = closed, now
        held_s = now - self.since
        if not closed and held_s >= REST_S:
            self._rested = True
        if closed == self.closed or held_s < DEBOUNCE_S:
            return None
        self.closed = closed
        if not closed:
            return Edge.RELEASE
        rested, self._rested = self._rested, False
        return Edge.PRESS if rested else Edge.BOUNCE

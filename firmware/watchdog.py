"""The hardware watchdog. It cannot be stopped, but creating it again changes its timeout."""

from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from machine import WDT, Timer

RUNNING_MS = 250
RESTING_MS = 3000
"""Long enough for a write to flash, which stalls everything."""
MAINTENANCE_MS = 60_000


class Watchdog:
    def __init__(self) -> None:
        self.relax()

    def tighten(self) -> None:
        self._timer = WDT(timeout=RUNNING_MS)

    def relax(self) -> None:
        self._timer = WDT(timeout=RESTING_MS)

    def feed(self) -> None:
        self._timer.feed()

    def stand_by(self) -> Timer:
        """Keep feeding the watchdog for a minute, so that mpremote can work. After that it restarts the Pico."""
        since = ticks_ms()

        def feed(_: Timer) -> None:
            if ticks_diff(ticks_ms(), since) < MAINTENANCE_MS:
                self.feed()

        return Timer(period=500, callback=feed)

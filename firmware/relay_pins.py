"""The relay's pin, and the four switches. Each closes to ground, since an RP2350's pull-downs cannot be trusted."""

from time import ticks_us  # type: ignore[attr-defined]

from machine import Pin

from watchdog import Watchdog

RELAY_PIN = 16
SWITCH_PINS = (20, 18, 19, 21)
"""STOP, home, away and the timed button, as in `board.WIRED`."""


class RelayPins:
    def __init__(self, watchdog: Watchdog) -> None:
        self._watchdog = watchdog
        self._relay = Pin(RELAY_PIN, Pin.OUT, value=0)
        self._switches = [Pin(number, Pin.IN, Pin.PULL_UP) for number in SWITCH_PINS]
        self._on = False

    def closed(self) -> int:
        """The switches that are closed, as one bit for each of `SWITCH_PINS`."""
        bits = 0
        for bit in range(len(SWITCH_PINS)):
            bits |= (1 - self._switches[bit].value()) << bit
        return bits

    def drive(self, on: bool) -> "int | None":
        """Return `ticks_us` if this raised the pin. The watchdog is on its short timeout whenever the pin is on."""
        rose_at = None
        if on and not self._on:
            self._watchdog.tighten()
            rose_at = ticks_us()  # Read first, so that an interrupt here cannot lengthen the run.
            self._relay.value(1)
        elif self._on and not on:
            self.off()
        self._on = on
        return rose_at

    def off(self) -> None:
        self._relay.value(0)
        self._watchdog.relax()

"""Reads samples from the HX711, drops the bad ones, and reports a failing chip in `fault`."""

from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from machine import Pin
from rp2 import StateMachine

from hx711_program import FREQUENCY, program

HIGHEST = 0x7FFFFF
LOWEST = -0x800000
SETTLE_MS = 450
MISSING_MS = 1500
FAULT_AFTER = 3
STUCK_AFTER = 8


class HX711:
    def __init__(self, data_pin: int, clock_pin: int) -> None:
        data = Pin(data_pin, Pin.IN, Pin.PULL_UP)  # With no chip, the pull-up keeps the line at "not ready".
        self._machine = StateMachine(0, program, freq=FREQUENCY, in_base=data, sideset_base=Pin(clock_pin))
        self._machine.active(1)
        self._reset = self._last_sample_at = ticks_ms()
        self._last = self._repeats = self._desyncs = 0
        self._settled = False
        """Stored instead of recomputed, because the tick counter wraps six days after the reset."""
        self.dropped = 0
        self.fault = ""
        """`missing`, `desync`, `stuck`, `over` or `under`."""

    def samples(self, now: int) -> list[int]:
        good = []
        while self._machine.rx_fifo():
            word, self._last_sample_at = self._machine.get(), now
            self._settled = self._settled or ticks_diff(now, self._reset) >= SETTLE_MS
            if self._settled and self._is_good(word, now):
                good.append(self._last)
        if ticks_diff(now, self._last_sample_at) > MISSING_MS:
            self._restart("missing", now)
        return good

    def _is_good(self, word: int, now: int) -> bool:
        # The 25th pulse makes a chip that is in step raise its data line.
        self._desyncs = 0 if word & 1 else self._desyncs + 1
        if self._desyncs:
            self.dropped += 1
            if self._desyncs >= FAULT_AFTER:
                self._restart("desync", now)
            return False
        raw = ((word >> 1) ^ 0x800000) - 0x800000
        self._repeats = self._repeats + 1 if raw == self._last else 1
        self._last = raw
        if raw in (HIGHEST, LOWEST) and self._repeats >= FAULT_AFTER:
            self.fault = "over" if raw > 0 else "under"
        elif self._repeats >= STUCK_AFTER:
            self.fault = "stuck"
        elif raw == LOWEST or raw & (raw + 1) == 0:  # 0, -1 and 2^n - 1 are what a disturbed read gives.
            self.dropped += 1
        elif self._repeats == 1:  # A working cell seldom repeats a value, and a dead one must not look stable.
            self.fault = ""
            return True
        return False

    def _restart(self, fault: str, now: int) -> None:
        self._machine.restart()
        self.fault, self._desyncs, self._settled = fault, 0, False
        self._reset = self._last_sample_at = now

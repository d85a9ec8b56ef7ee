"""Samples from the HX711, with the bad ones dropped and a failing chip named."""

from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from machine import Pin
from rp2 import StateMachine

from hx711_program import FREQUENCY, program

HIGHEST = 0x7FFFFF
LOWEST = -0x800000
SETTLE_MS = 450
MISSING_MS = 1500
IN_A_ROW = 3
STUCK_AFTER = 8


class HX711:
    def __init__(self, data_pin: int, clock_pin: int) -> None:
        data = Pin(data_pin, Pin.IN, Pin.PULL_UP)  # With no chip, the line then never says "ready".
        self._machine = StateMachine(0, program, freq=FREQUENCY, in_base=data, sideset_base=Pin(clock_pin))
        self._machine.active(1)
        self._reset = self._heard = ticks_ms()
        self._last = self._repeats = self._out_of_step = 0
        self._settled = False
        """Kept, not worked out each time: after six days the clock can no longer say how long ago the reset was."""
        self.dropped = 0
        self.fault = ""
        """`missing`, `desync`, `stuck`, `over` or `under`."""

    def samples(self, now: int) -> list[int]:
        good = []
        while self._machine.rx_fifo():
            word, self._heard = self._machine.get(), now
            self._settled = self._settled or ticks_diff(now, self._reset) >= SETTLE_MS
            if self._settled and self._is_good(word, now):
                good.append(self._last)
        if ticks_diff(now, self._heard) > MISSING_MS:
            self._restart("missing", now)
        return good

    def _is_good(self, word: int, now: int) -> bool:
        # The 25th pulse makes a chip that is in step raise its data line.
        self._out_of_step = 0 if word & 1 else self._out_of_step + 1
        if self._out_of_step:
            self.dropped += 1
            if self._out_of_step >= IN_A_ROW:
                self._restart("desync", now)
            return False
        raw = ((word >> 1) ^ 0x800000) - 0x800000
        self._repeats = self._repeats + 1 if raw == self._last else 1
        self._last = raw
        if raw in (HIGHEST, LOWEST) and self._repeats >= IN_A_ROW:
            self.fault = "over" if raw > 0 else "under"
        elif self._repeats >= STUCK_AFTER:
            self.fault = "stuck"
        elif raw == LOWEST or raw & (raw + 1) == 0:  # 0, -1 and 2^n - 1 are what a disturbed read gives.
            self.dropped += 1
        elif self._repeats == 1:  # A live cell seldom repeats a number, and a dead one must not look like a still pan.
            self.fault = ""
            return True
        return False

    def _restart(self, fault: str, now: int) -> None:
        self._machine.restart()
        self.fault, self._out_of_step, self._settled = fault, 0, False
        self._reset = self._heard = now

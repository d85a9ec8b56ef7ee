"""Keeps the board's state, the clock and the pins in step, and ends each run on time."""

from time import sleep_ms, ticks_diff, ticks_us  # type: ignore[attr-defined]

from board import ENDLESS_US, Board
from relay_pins import RelayPins

LAST_STRETCH_US = 25_000
"""No other task starts this near the end of a run. It is longer than any task takes, even a garbage collection."""
SPIN_US = 3_000
POLLS_PER_PRESS = 10
"""The polls are a millisecond apart, so they cover twice the debounce time."""


class Relay:
    def __init__(self, pins: RelayPins) -> None:
        self.board = Board()
        self._pins = pins
        self._last_tick = ticks_us()

    def catch_up(self) -> None:
        now = ticks_us()
        self.board.advance(ticks_diff(now, self._last_tick))
        self._last_tick = now

    def drive(self) -> None:
        run = self.board.run
        rose_at = self._pins.drive(run is not None)
        if run and rose_at is not None:
            # The run is timed from its pin, which rose after the last tick. The lease gains nothing by this.
            run.age_us = ticks_diff(self._last_tick, rose_at)

    def step(self) -> None:
        """Read the switches and drive the pin. If a run is about to end, do not return until it has.

        A closing switch is polled until it counts or opens. Otherwise STOP would wait for a second task, a tap could be
        over by then, and a spike on each side of a task would look like a press.
        """
        polls = 0
        while True:
            self._poll()
            run = self.board.run
            left_us = run.lasts_us - run.age_us if run else ENDLESS_US
            if left_us <= SPIN_US:
                while ticks_diff(ticks_us(), self._last_tick) < left_us:
                    pass
                self._pins.drive(False)
            elif left_us <= LAST_STRETCH_US or (polls < POLLS_PER_PRESS and self.board.is_switch_closing()):
                sleep_ms(1)
                polls += 1
            else:
                return

    def _poll(self) -> None:
        closed = self._pins.closed()
        self.catch_up()
        self.board.read(closed)
        self.drive()

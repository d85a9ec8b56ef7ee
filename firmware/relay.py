"""Keeps the board's state, the clock and the pins in step, and ends each run on time."""

from time import sleep_ms, ticks_diff, ticks_us  # type: ignore[attr-defined]

from board import Board
from relay_pins import RelayPins

LAST_STRETCH_US = 25_000
"""Longer than any other chore takes, a garbage collection included. None is begun this near the end of a run."""
SPIN_US = 3_000
LOOKS_AT_A_PRESS = 10
"""A millisecond apart, which is twice what the debounce needs."""


class Relay:
    def __init__(self, pins: RelayPins) -> None:
        self.board = Board()
        self._pins = pins
        self._then = ticks_us()

    def catch_up(self) -> None:
        now = ticks_us()
        self.board.advance(ticks_diff(now, self._then))
        self._then = now

    def drive(self) -> None:
        self._pins.drive(self.board.run is not None)

    def step(self) -> None:
        """Read the switches and drive the pin. If a run is about to end, stay until it has."""
        self._look()
        self._watch_a_press()
        while self.board.run:
            left_us = self.board.run.lasts_us - self.board.run.age_us
            if left_us > LAST_STRETCH_US:
                return
            if left_us > SPIN_US:
                sleep_ms(1)
            else:
                while ticks_diff(ticks_us(), self._then) < left_us:
                    pass
                self._pins.drive(False)
            self._look()

    def _watch_a_press(self) -> None:
        """The pins are not read during a chore, so a spike on each side of one would pass for a steady press."""
        for _ in range(LOOKS_AT_A_PRESS):
            if not self.board.may_be_starting():
                return
            sleep_ms(1)
            self._look()

    def _look(self) -> None:
        closed = self._pins.closed()
        self.catch_up()
        self.board.read(closed)
        self.drive()

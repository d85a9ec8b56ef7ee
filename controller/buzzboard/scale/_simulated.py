"""A scale with no hardware: a model of the load cell, sending our firmware's lines."""

import math
import random
import threading
import time

from buzzboard.pico.framing import VERSION, command, frame
from buzzboard.pico.port import SharedPort

SAMPLE_S = 0.1
SETTLE_S = 0.3

# Fitted to a 100 g TAL221 on an HX711: sd 0.0069 g, lag-1 correlation 0.82, and sd 0.0059 g for a mean of ten.
WHITE_SD_G = 0.0025
SLOW_SD_G = 0.00643
SLOW_CORRELATION = 0.943
WANDER_SD_G = 0.0003
"""The drift of the zero per sample. It adds up to a range of about 0.035 g in nine minutes."""


class Cell:
    """What the cell reads. Pure but for its seeded noise: the time is passed in."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)
        self._slow = self._random.gauss(0, SLOW_SD_G)
        self._from = self._to = self._changed = self._wander = 0.0
        self.noisy = True

    def put(self, grams: float, now: float) -> None:
        self._from, self._to, self._changed = self._load(now), grams, now

    def zero(self) -> None:
        self._wander = -self._to

    def _load(self, now: float) -> float:
        progress = min(1.0, max(0.0, (now - self._changed) / SETTLE_S))
        return self._from + (self._to - self._from) * progress * progress * (3 - 2 * progress)

    def sample(self, now: float) -> float:
        if not self.noisy:
            return self._load(now) + self._wander
        gauss = self._random.gauss
        self._slow = SLOW_CORRELATION * self._slow + gauss(0, SLOW_SD_G * math.sqrt(1 - SLOW_CORRELATION**2))
        self._wander += gauss(0, WANDER_SD_G)
        return self._load(now) + self._wander + self._slow + gauss(0, WHITE_SD_G)


class SimulatedScale(SharedPort):
    """It is its own port, and takes each sample on the thread that reads it."""

    def __init__(self) -> None:
        super().__init__(self._obey)
        self._cell = Cell()
        self._cell.noisy = False
        self._sequence = 0
        self._sampled_at = time.monotonic()

    def put(self, grams: float, *, noisy: bool) -> None:
        self._cell.noisy = noisy
        self._cell.put(grams, time.monotonic())

    def read(self, size: int) -> bytes:
        if not self.in_waiting:
            threading.Event().wait(self._sampled_at + SAMPLE_S - time.monotonic())  # libfaketime breaks time.sleep.
            self._sequence, self._sampled_at = (self._sequence + 1) % 65536, time.monotonic()
            self.feed(frame(f"{VERSION},{self._sequence},W,{self._cell.sample(self._sampled_at):.3f},0000,0"))
        return super().read(size)

    def _obey(self, line: bytes) -> None:
        if line == command("ZERO"):
            self._cell.zero()

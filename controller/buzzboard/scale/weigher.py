"""Produces one weight each time a figure is put on the pan. Pure: the time is passed in.

A load cell's noise is correlated, so a longer average hardly helps. What matters is to know that the pan is still,
and where its zero is. docs/inspection.md gives the reasons for these figures.

Nobody tells us whether a balance streams or prints once, so `StreamDetector` infers that from its lines.
"""

import math
from collections import deque
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from statistics import linear_regression

from buzzboard.scale.reading import Reading, ReadingKind

QUIET_S = 0.6
"""No balance can print, take another load and settle again in less time than this."""
GAP_S = 1.5
"""Lines further apart than this are no part of one stream."""
REPEATS_IN_A_STREAM = 3
LIGHTEST_G = Decimal("0.5")
BAND_G = Decimal("0.03")
MAX_DRIFT_G_PER_S = 0.013
STILL_S = 0.76
LONGEST_RUN_S = 2.5
MAX_ZERO_G = Decimal("0.10")
COARSEST_G = Decimal("0.1")
AGREEING = 3


class StreamDetector:
    def __init__(self) -> None:
        self.streams = False
        """The scale sends continuously, or when polled. Its silence is then a fault, and confirms no weight."""
        self._last: Reading | None = None
        self._empty: Reading | None = None
        self._last_at = 0.0
        self._last_followed_a_gap = False
        self._repeats = 0

    def feed(self, reading: Reading, now: float, *, empty: bool) -> None:
        last, pause_s = self._last, now - self._last_at
        if last is None or pause_s > GAP_S:
            if self._last_followed_a_gap and last is self._empty:
                self.streams = False  # A stream would have gone on reporting the empty pan.
            self._repeats, self._last_followed_a_gap = 1, True
        else:
            same = reading.grams == last.grams
            self._repeats, self._last_followed_a_gap = self._repeats + 1 if same else 1, False
            moving = not (reading.stable and last.stable) or (pause_s < QUIET_S and not same)
            self.streams = self.streams or moving or self._repeats >= REPEATS_IN_A_STREAM
        self._last, self._last_at = reading, now
        if empty and reading.stable:
            self._empty = reading

    def has_printed(self, now: float) -> bool:
        """Whether the last line is all that will come."""
        return not self.streams and now - self._last_at >= QUIET_S

    def is_intact(self, reading: Reading) -> bool:
        """Whether no character was lost or added. Padding differs by model, so compare with the empty pan's line."""
        empty = self._empty
        return empty is not None and (len(reading.line), reading.step) == (len(empty.line), empty.step)


_FINE = Decimal("0.0001")


class Pan(StrEnum):
    WAITING = "waiting"
    """The empty pan has not been seen yet."""
    READY = "ready"
    SETTLING = "settling"
    WEIGHED = "weighed"
    HEAVIER = "heavier"
    """The load has settled above the reported weight: a hand was supporting it then, or is pressing on it now."""
    NEEDS_ZERO = "needs_zero"
    TOO_HEAVY = "too_heavy"
    TOO_COARSE = "too_coarse"
    DAMAGED = "damaged"
    """The only line for this load has lost or gained a character."""


@dataclass(frozen=True, slots=True)
class Weighing:
    grams: Decimal
    zero: Decimal
    step: Decimal
    calibration: str | None


class Weigher:
    def __init__(self, heaviest: Decimal) -> None:
        """A load above `heaviest` is a finger or a calibration mass, not a figure."""
        self.heaviest = heaviest
        self._run: deque[tuple[float, Decimal]] = deque(maxlen=400)
        """The latest readings that lie within one band."""
        self._zeros: deque[Decimal] = deque(maxlen=60)
        self._last: Reading | None = None
        self._stream = StreamDetector()
        self._origin = self._zero = self._weighed = Decimal(0)
        self._near_zero = 0
        self._armed = False
        self.pan = Pan.WAITING
        self.grams: Decimal | None = None
        """The latest reading, less the zero."""

    def feed(self, reading: Reading, now: float) -> Weighing | None:
        if reading.kind is ReadingKind.OTHER:
            return None
        near_zero = reading.grams is not None and abs(reading.grams - self._origin) <= MAX_ZERO_G
        self._stream.feed(reading, now, empty=near_zero)
        if reading.grams is None:
            self._run.clear()
            self.grams = None
            return None
        self._extend_run(reading, reading.grams, now)
        self._last, self.grams = reading, reading.grams - self._zero
        self._near_zero = self._near_zero + 1 if near_zero else 0
        if reading.grams - self._origin < LIGHTEST_G:
            self._unloaded(reading)
            return None
        still = len(self._run) >= AGREEING if reading.stable else self._is_still()
        if self.pan is Pan.WEIGHED and still and self._weighed + 2 * BAND_G < self.grams <= self.heaviest:
            self.pan = Pan.HEAVIER
        if not self._armed:
            return None
        self.pan = Pan.TOO_HEAVY if self.grams > self.heaviest else Pan.SETTLING
        return self._weigh(reading) if still else None

    def tick(self, now: float) -> Weighing | None:
        """A balance that prints once, when stable, sends no second line to agree with the first."""
        last = self._last
        if not (last and last.stable and self._run and self.pan is Pan.SETTLING and self._stream.has_printed(now)):
            return None
        if not self._stream.is_intact(last):
            self.pan = Pan.DAMAGED
            return None
        return self._weigh(last)

    def rezero(self) -> bool:
        """For a scale with no zero command: take what is on the pan now as empty. False if it is not still."""
        if len(self._run) < AGREEING:
            return False
        self._origin = self._zero = self._mean()
        self._zeros.clear()
        self._armed, self.pan = True, Pan.READY
        return True

    def _extend_run(self, reading: Reading, grams: Decimal, now: float) -> None:
        run = self._run
        # A line marked stable is trusted, so one that has lost a digit must not join its neighbors' run.
        other_digits = reading.stable and self._last and reading.step != self._last.step
        if reading.stable is False or other_digits or (run and now - run[-1][0] > GAP_S):
            run.clear()
        if reading.stable is False:
            return
        run.append((now, grams))
        values = [value for _, value in run]
        while max(values) - min(values) > BAND_G or (now - run[0][0] > LONGEST_RUN_S and len(run) > AGREEING + 1):
            run.popleft()
            del values[0]

    def _settled(self) -> list[tuple[float, Decimal]]:
        """The run without its first reading, which may be the tail of a step."""
        return list(self._run)[1:] or list(self._run)

    def _mean(self) -> Decimal:
        values = [value for _, value in self._settled()]
        return (sum(values, Decimal(0)) / len(values)).quantize(_FINE)

    def _is_still(self) -> bool:
        """The run keeps growing while the reading drifts, so each later test of the slope has more data."""
        if len(self._run) <= AGREEING or self._run[-1][0] - self._run[0][0] < STILL_S:
            return False
        values = [float(value) for _, value in self._settled()]
        # Lines can arrive in bunches, so they are taken as evenly spaced.
        interval_s = (self._run[-1][0] - self._run[0][0]) / len(values)
        return math.fabs(linear_regression(range(len(values)), values).slope) / interval_s <= MAX_DRIFT_G_PER_S

    def _unloaded(self, reading: Reading) -> None:
        assert reading.grams is not None
        if not self._near_zero:
            if reading.stable or self._is_still():
                self._armed, self.pan = False, Pan.NEEDS_ZERO
            return
        if reading.stable:
            if len(self._run) >= AGREEING or abs(reading.grams - self._origin) <= BAND_G:
                self._zero = reading.grams
        elif len(self._run) >= AGREEING:
            if len(self._run) > 2 * AGREEING and abs(self._mean() - self._zero) > BAND_G:
                self._zeros.clear()  # The zero has jumped, so discard its history.
            self._zeros.append(self._run[-2][1])  # Not the latest, which may be the first touch of a figure.
            self._zero = (sum(self._zeros, Decimal(0)) / len(self._zeros)).quantize(_FINE)
        # A bump can swing through zero, but does not stay there.
        if reading.stable or self._near_zero >= AGREEING:
            self._armed, self.pan = True, Pan.READY

    def _weigh(self, reading: Reading) -> Weighing | None:
        if self.pan is not Pan.SETTLING or reading.grams is None:
            return None
        if reading.step > COARSEST_G:
            self._armed, self.pan = False, Pan.TOO_COARSE
            return None
        self._armed, self.pan = False, Pan.WEIGHED
        gross = reading.grams if reading.stable else self._mean()
        self._weighed = gross - self._zero
        return Weighing(self._weighed, self._zero, reading.step, reading.calibration)

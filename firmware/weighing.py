"""Sends ten weight lines a second, and runs the host's ZERO and CAL jobs. The host decides when a weight is stable."""

from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from calibration import Calibration
from hx711 import HX711
from link import Link

LINE_MS = 85
"""Just under the chip's period at 10 samples a second. At 80 a second, each line is the mean of several samples."""
FAULT_LINE_MS = 500
CAPACITY_G = 110
JOB_READINGS = 16
JOB_TIMEOUT_MS = 5000
STILL_COUNTS = 1000
"""About 0.07 g on a 100 g cell."""
MIN_COUNTS_PER_GRAM = 500


class Weighing:
    def __init__(self, chip: HX711, calibration: Calibration, link: Link) -> None:
        self._chip = chip
        self._calibration = calibration
        self._link = link
        self._samples: list[int] = []
        self._sent = self._job_started = ticks_ms()
        self._job = ""
        self._job_readings: list[int] = []
        self._mass = 0.0

    def obey(self, command: list[str]) -> None:
        self._job, self._job_readings, self._job_started = command[0], [], ticks_ms()
        if command[0] == "CAL":
            try:
                self._mass = float(command[1])
            except (IndexError, ValueError):
                self._mass = 0
            if not 1 <= self._mass <= 100:
                self._answer("bad_mass")
        elif command[0] != "ZERO":
            self._answer("unknown_command")

    def step(self, now: int, board_runs: bool) -> None:
        if self._job and board_runs:  # A job ends in a write to flash, and nothing could stop the board during that.
            self._answer("running")
        self._samples += self._chip.samples(now)
        since = ticks_diff(now, self._sent)
        if self._chip.fault:
            self._samples = []
            if since >= FAULT_LINE_MS:
                self._sent = now
                self._link.send({"over": "O", "under": "U"}.get(self._chip.fault, "E," + self._chip.fault))
        elif self._samples and since >= LINE_MS:
            raw = sum(self._samples) // len(self._samples)
            self._samples, self._sent = [], now
            self._link.send(self._line(raw))
            if self._job:
                self._advance_job(raw)
        if self._job and ticks_diff(now, self._job_started) > JOB_TIMEOUT_MS:
            self._answer("moving" if len(self._job_readings) == JOB_READINGS else "no_signal")

    def _line(self, raw: int) -> str:
        if not self._calibration.counts_per_kg:
            return "E,uncalibrated"
        grams = self._calibration.grams(raw)
        if abs(grams) > CAPACITY_G:
            return "O" if grams > 0 else "U"
        return f"W,{grams:.3f},{self._calibration.id},{self._chip.dropped}"

    def _advance_job(self, raw: int) -> None:
        """Add a reading to the current job, and finish the job once its latest readings agree."""
        readings = self._job_readings = self._job_readings[1 - JOB_READINGS :]
        readings.append(raw)
        if len(readings) == JOB_READINGS and max(readings) - min(readings) <= STILL_COUNTS:
            try:
                self._answer(self._finish(sum(readings) // JOB_READINGS))
            except OSError:
                self._answer("storage")

    def _finish(self, raw: int) -> str:
        calibration = self._calibration
        if self._job == "ZERO":
            calibration.save(raw, calibration.counts_per_kg)
        elif calibration.zero is None:
            return "no_zero"
        elif abs(raw - calibration.zero) < MIN_COUNTS_PER_GRAM * self._mass:
            return "no_load"
        else:
            calibration.save(calibration.zero, round((raw - calibration.zero) * 1000 / self._mass))
        return ""

    def _answer(self, fault: str) -> None:
        self._link.send(f"N,{self._job},{fault}" if fault else f"A,{self._job}", keep=True)
        self._job = ""

"""The zero and the span, kept in flash. The scale never zeroes by itself: a figure may be on the pan at power-up."""

import os

from link import checksum

FILE = "calibration.txt"
FORMAT = "1"


class Calibration:
    def __init__(self) -> None:
        self.zero: int | None = None
        self.counts_per_kg = 0
        """0 until calibrated. A whole number, because the Pico's floats have only seven digits."""
        try:
            with open(FILE) as file:
                body, _, crc = file.read().partition("*")
            version, zero, counts_per_kg = body.split(",")
            if version == FORMAT and crc == checksum(body):
                self.zero, self.counts_per_kg = int(zero), int(counts_per_kg)
        except (OSError, ValueError):
            pass  # Stay uncalibrated. `weighing` reports that to the host.

    @property
    def id(self) -> str:
        """An id that changes with the span, so that each weighing can say which calibration it used."""
        return checksum(str(self.counts_per_kg))

    def grams(self, raw: int) -> float:
        return (raw - (self.zero or 0)) * 1000 / self.counts_per_kg

    def save(self, zero: int, counts_per_kg: int) -> None:
        """A power cut leaves the old file or the new one: a rename is atomic on the Pico's littlefs."""
        body = f"{FORMAT},{zero},{counts_per_kg}"
        with open(FILE + ".new", "w") as file:
            file.write(f"{body}*{checksum(body)}")
        os.rename(FILE + ".new", FILE)
        self.zero, self.counts_per_kg = zero, counts_per_kg

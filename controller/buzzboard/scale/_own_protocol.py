"""Decodes the lines of our own scale firmware, which docs/scale-firmware.md defines."""

import re
from decimal import Decimal

from buzzboard.pico.framing import VERSION, _checksum
from buzzboard.scale.reading import OTHER, Reading, ReadingKind

_LINE = re.compile(
    r"\$(?P<body>(?P<version>BB[0-9]+),(?P<sequence>[0-9]{1,5}),(?P<rest>[ -)+-~]+))\*(?P<crc>[0-9A-F]{4})"
)
_WEIGHT = re.compile(r"W,(?P<grams>-?[0-9]{1,6}\.[0-9]{3}),(?P<calibration>[0-9A-F]{4}),(?P<dropped>[0-9]{1,9})")

FAULTS = {
    "missing": "The HX711 does not answer. Check its power, and its DT and SCK wires.",
    "stuck": "The HX711 gives the same number every time. Check the load cell's four wires.",
    "desync": "The HX711 has lost step with the Pico. Check the DT and SCK wires, and keep them short.",
    "uncalibrated": "The scale is not calibrated yet. Calibrate it with a known mass, on the Settings page.",
    "moving": "The pan did not keep still. Shield it from draughts and try again.",
    "no_load": "The reading hardly changed. Is the mass on the pan, and is the pan clear of its stop?",
    "no_zero": "Zero the empty pan first.",
    "bad_mass": "The mass must be from 1 to 100 g.",
    "storage": "The Pico could not save to its flash memory.",
    "running": "The board is running. Stop it, and try again.",
    "no_signal": "The HX711 gave no usable readings.",
}


def decode(line: str) -> Reading:
    match = _LINE.fullmatch(line)
    if match is None or match["crc"] != _checksum(match["body"]):
        return OTHER
    if match["version"] != VERSION:
        return Reading(
            ReadingKind.ERROR, note=f"The scale speaks {match['version']}, not {VERSION}. Flash its firmware again."
        )
    sequence, (kind, *fields) = int(match["sequence"]), match["rest"].split(",")
    if sample := _WEIGHT.fullmatch(match["rest"]):
        grams, calibration, dropped = +Decimal(sample["grams"]), sample["calibration"], int(sample["dropped"])
        return Reading(ReadingKind.WEIGHT, grams, None, Decimal("0.001"), "", calibration, sequence, dropped=dropped)
    answers = fields[0] if kind in ("A", "N") and fields else None
    if kind in ("E", "N") and fields:
        note = FAULTS.get(fields[-1], f"The scale reports '{fields[-1]}'.")
        return Reading(ReadingKind.ERROR, note=note, sequence=sequence, answers=answers)
    kinds = {"O": ReadingKind.OVERLOAD, "U": ReadingKind.UNDERLOAD}
    return Reading(kinds.get(kind, ReadingKind.OTHER), sequence=sequence, answers=answers)

"""One decoded line from a scale."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

GRAMS_PER = {
    "g": Decimal(1),
    "mg": Decimal("0.001"),
    "kg": Decimal(1000),
    "ct": Decimal("0.2"),
    "oz": Decimal("28.349523125"),
    "ozt": Decimal("31.1034768"),
    "dwt": Decimal("1.55517384"),
    "lb": Decimal("453.59237"),
    "lbs": Decimal("453.59237"),
    **dict.fromkeys(("gn", "gr", "grn"), Decimal("0.06479891")),
}


class ReadingKind(StrEnum):
    WEIGHT = "weight"
    OVERLOAD = "overload"
    UNDERLOAD = "underload"
    ERROR = "error"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Reading:
    kind: ReadingKind
    grams: Decimal | None = None
    stable: bool | None = None
    """None where the format cannot say."""
    step: Decimal = Decimal(0)
    """The grams in one unit of the last digit shown."""
    note: str = ""
    calibration: str | None = None
    sequence: int | None = None
    answers: str | None = None
    """The command that this line answers. With a `note`, it was refused."""
    dropped: int = 0
    """How many bad samples our firmware has skipped since it started."""
    busy: bool = False
    """The balance is working on another command. That is temporary, and not a fault."""
    line: str = field(default="", compare=False)
    """The raw line, with its padding."""

    @property
    def lacks_unit(self) -> bool:
        return self.kind is ReadingKind.WEIGHT and self.grams is None


OTHER = Reading(ReadingKind.OTHER)
OVERLOAD = Reading(ReadingKind.OVERLOAD)
UNDERLOAD = Reading(ReadingKind.UNDERLOAD)
BUSY = Reading(ReadingKind.ERROR, busy=True)

SHOWN_CHARACTERS = 40

NUMBER = r"(?P<sign>[+-]?) *(?P<number>[0-9]{1,10}(?:[.,][0-9]{1,8})?)"
UNIT = r"(?P<unit>[A-Za-z%]{1,5})"


def weight(match: re.Match[str], stable: bool | None) -> Reading:
    """A reading from a match of `NUMBER` and `UNIT`. With no unit it is a weight of unknown grams."""
    if match["unit"] is None:
        return Reading(ReadingKind.WEIGHT, stable=False)
    factor = GRAMS_PER.get(match["unit"].lower())
    if factor is None:
        return Reading(ReadingKind.OTHER, note=f"The scale is set to '{match['unit']}'. Set it to grams.")
    number = Decimal(match["number"].replace(",", "."))
    step = factor.scaleb(int(number.as_tuple().exponent))
    return Reading(ReadingKind.WEIGHT, (-number if match["sign"] == "-" else number) * factor, stable, step)


def error(line: str) -> Reading:
    return Reading(ReadingKind.ERROR, note=f"The scale reports '{printable(line)}'. See its display or its manual.")


def unterminated(start: str) -> Reading:
    """Bytes with no end of line among them, which is also how a wrong baud rate often looks."""
    note = "The scale's line never ends. Check the baud rate, and set the scale to end each line with CR or LF."
    return unreadable(start, note)


def unreadable(line: str, note: str) -> Reading:
    """`note` is used if the line is printable. Otherwise the advice is about the baud rate and parity."""
    if not line.expandtabs().isprintable():
        note = "The scale's signal is garbled. Its baud rate or its parity is probably not the one set here."
    return Reading(ReadingKind.OTHER, note=note, line=line)


def printable(line: str) -> str:
    """Escape and shorten a line, for a message."""
    text = re.sub(r"[^ -~]", lambda match: f"\\x{ord(match[0]):02x}", re.sub(r"[ \t]+", " ", line).strip(" "))
    return text if len(text) <= SHOWN_CHARACTERS else f"{text[:SHOWN_CHARACTERS]}..."

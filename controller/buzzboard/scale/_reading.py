"""One line from a scale, understood."""

import re
from dataclasses import dataclass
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


class Kind(StrEnum):
    WEIGHT = "weight"
    OVERLOAD = "overload"
    UNDERLOAD = "underload"
    ERROR = "error"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Reading:
    kind: Kind
    grams: Decimal | None = None
    stable: bool | None = None
    """None where the format cannot say."""
    step: Decimal = Decimal(0)
    """The grams in one unit of the last digit shown."""
    note: str = ""
    calibration: str | None = None
    sequence: int | None = None
    answers: str | None = None
    """The command to our firmware that this line answers. With a `note`, it was refused."""
    dropped: int = 0
    """How many bad samples our firmware has passed over since it started."""


OTHER = Reading(Kind.OTHER)
OVERLOAD = Reading(Kind.OVERLOAD)
UNDERLOAD = Reading(Kind.UNDERLOAD)

NUMBER = r"(?P<sign>[+-]?) *(?P<number>[0-9]{1,10}(?:[.,][0-9]{1,8})?)"
UNIT = r"(?P<unit>[A-Za-z%]{1,5})"


def weight(match: re.Match[str], stable: bool | None) -> Reading:
    """A reading from a match of `NUMBER` and `UNIT`. With no unit it is a weight of unknown grams."""
    if match["unit"] is None:
        return Reading(Kind.WEIGHT, stable=False)
    factor = GRAMS_PER.get(match["unit"].lower())
    if factor is None:
        return Reading(Kind.OTHER, note=f"The scale is set to '{match['unit']}'. Set it to grams.")
    number = Decimal(match["number"].replace(",", "."))
    step = factor.scaleb(int(number.as_tuple().exponent))
    return Reading(Kind.WEIGHT, (-number if match["sign"] == "-" else number) * factor, stable, step)


def error(line: str) -> Reading:
    return Reading(Kind.ERROR, note=f"The scale reports '{' '.join(line.split())}'. See its display or its manual.")

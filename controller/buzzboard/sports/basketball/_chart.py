"""The fast-break chart, and the random pick of a player."""

from dataclasses import dataclass
from enum import StrEnum


class Grade(StrEnum):
    A = "A"
    B = "B"
    C = "C"
    D = "D"

    @property
    def lowered(self) -> "Grade":
        return {Grade.A: Grade.B, Grade.B: Grade.C}.get(self, Grade.D)


class Position(StrEnum):
    PG = "PG"
    SG = "SG"
    SF = "SF"
    PF = "PF"
    C = "C"


class Role(StrEnum):
    """A player whom the chart identifies by role instead of by position."""

    RPG = "RPG"
    PRIMARY_DEFENDER = "PD"
    ORIGINATOR = "originator"


class Outcome(StrEnum):
    SCORE = "score"
    SHOOTING_FOUL = "shooting_foul"
    FOUL = "foul"
    ADVANCE = "advance"
    MISS = "miss"
    WILD_THROW = "wild_throw"
    CHARGE = "charge"


@dataclass(frozen=True, slots=True)
class Line:
    outcome: Outcome
    player: Position | Role | None
    other: Position | Role | None
    """The player who assists, or who commits the foul."""
    rolls: dict[Grade, range]


def _line(outcome: Outcome, player: Position | Role | None, rolls: str, other: Position | Role | None = None) -> Line:
    """`rolls` has a span for each column from A to D, or one span for them all."""
    spans = [_span(text) for text in rolls.split()]
    if len(spans) == 1:
        spans *= len(Grade)
    return Line(outcome, player, other, dict(zip(Grade, spans, strict=True)))


def _span(text: str) -> range:
    """Parse a span of rolls, such as "49-50" or "53"."""
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


_PG, _SG, _SF, _PF, _C = Position
CHART = (
    _line(Outcome.SCORE, _PG, "1-13 1-11 1-8 1-5", _SG),
    _line(Outcome.SCORE, _SG, "14-25 12-20 9-15 6-10", _PG),
    _line(Outcome.SCORE, _SF, "26-35 21-28 16-20 11-13", Role.ORIGINATOR),
    _line(Outcome.SCORE, _PF, "36-43 29-34 21-24 14-16", Role.RPG),
    _line(Outcome.SCORE, _C, "44-48 35-38 25-28 17-18", _PG),
    _line(Outcome.SHOOTING_FOUL, _PG, "49-50 39-40 29-30 19-20"),
    _line(Outcome.SHOOTING_FOUL, _SG, "51-52 41-42 31-32 21-22"),
    _line(Outcome.SHOOTING_FOUL, _SF, "53 43 33 23"),
    _line(Outcome.SHOOTING_FOUL, Role.RPG, "54 44 34 24"),
    _line(Outcome.FOUL, _PG, "55-56 45-46 35-36 25-26", Role.PRIMARY_DEFENDER),
    _line(Outcome.FOUL, _SG, "57-58 47-48 37-38 27-28", Role.PRIMARY_DEFENDER),
    _line(Outcome.FOUL, _SF, "59 49 39 29", _PG),
    _line(Outcome.FOUL, Role.RPG, "60 50 40 30", _SG),
    _line(Outcome.ADVANCE, None, "61-80 51-80 41-80 31-80"),
    _line(Outcome.MISS, _PG, "81"),
    _line(Outcome.MISS, _SG, "82"),
    _line(Outcome.MISS, _SF, "83"),
    _line(Outcome.MISS, Role.RPG, "84-86"),
    _line(Outcome.WILD_THROW, _PG, "87-88"),
    _line(Outcome.WILD_THROW, _SG, "89-90"),
    _line(Outcome.WILD_THROW, _SF, "91-92"),
    _line(Outcome.WILD_THROW, _PF, "93-94"),
    _line(Outcome.WILD_THROW, _C, "95-96"),
    _line(Outcome.CHARGE, _PG, "97"),
    _line(Outcome.CHARGE, _SG, "98"),
    _line(Outcome.CHARGE, _SF, "99"),
    _line(Outcome.CHARGE, Role.RPG, "100"),
)
_COLUMNS = {Grade.A: "CBAA", Grade.B: "CCBA", Grade.C: "DCCB", Grade.D: "DDCC"}
"""The chart's column, indexed by the offense's grade and then by the defense's."""


def column(offense: Grade, defense: Grade) -> Grade:
    return Grade(_COLUMNS[offense][list(Grade).index(defense)])


def look_up(grade: Grade, roll: int) -> Line:
    return next(line for line in CHART if roll in line.rolls[grade])


def random_position(roll: int) -> Position:
    return (_PG, _SF, _C, _PF, _SG)[(roll - 1) // 20]

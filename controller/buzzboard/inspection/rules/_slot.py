"""One figure on a roster, and each attempt to weigh it."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from buzzboard.base import words
from buzzboard.base.spreadsheets import Row
from buzzboard.inspection.rules._commands import MAX_FIGURES
from buzzboard.inspection.rules._figure import SIZES, Figure, read_figure
from buzzboard.rulesets.inspection_limits import InspectionRules, Verdict
from buzzboard.scale.measurement import Measurement, Source
from buzzboard.sports import Event


@dataclass(frozen=True, slots=True, kw_only=True)
class Weighed(Event):
    """A figure got its verdict. `grams` is `reading` rounded to the ruleset's resolution."""

    type: Literal["figure_weighed"] = "figure_weighed"
    grams: Decimal
    verdict: Verdict
    limit: Decimal
    close: bool
    reading: Decimal
    source: Source
    scale: str | None
    calibration: str | None
    zero: Decimal | None
    figure: str | None = None


def weigh(rules: InspectionRules, measured: Measurement, figure: str | None = None) -> Weighed:
    grams, verdict = rules.rounded(measured.grams), rules.verdict(measured.grams)
    close = rules.is_close(measured.grams, measured.uncertainty)
    notes = (", typed" if measured.source is Source.TYPED else "") + (", close to the limit" if close else "")
    return Weighed(
        text=f"{figure or 'A figure'} weighs {grams} g: {verdict}{notes}.",
        grams=grams,
        verdict=verdict,
        limit=rules.max_grams,
        close=close,
        reading=measured.grams,
        source=measured.source,
        scale=measured.scale,
        calibration=measured.calibration,
        zero=measured.zero,
        figure=figure,
    )


def rejudge(rules: InspectionRules, old: Weighed) -> Weighed:
    """Judge a reading by other rules. The scale's uncertainty is not stored, so a new limit clears `close`."""
    if (old.limit, old.grams) == (rules.max_grams, rules.rounded(old.reading)):
        return old
    new = weigh(rules, Measurement(old.reading, old.source), old.figure)
    return replace(new, scale=old.scale, calibration=old.calibration, zero=old.zero)


@dataclass(frozen=True, slots=True)
class Slot:
    """A figure on the roster. A replacement gets a new slot, so it inherits no weight and no visual check."""

    figure_id: int
    row: Row
    attempts: tuple[Weighed, ...] = ()
    heavier: Decimal | None = None
    """The higher weight at which the figure settled after its last attempt, which therefore does not count."""
    mended: tuple[str, ...] = ()
    """A description of each edit to the figure's row."""

    @property
    def figure(self) -> Figure:
        return _read(tuple(self.row.cells.items()))

    @property
    def weight(self) -> Weighed | None:
        """The last attempt, or None if there is none or it does not count."""
        return self.attempts[-1] if self.attempts and self.heavier is None else None

    @property
    def overweight(self) -> bool:
        return self.weight is not None and self.weight.verdict is Verdict.FAIL

    def is_described_by(self, row: Row) -> bool:
        """Whether a row differs only in the name, the stated weight, or the spelling of the rest."""
        return _identity(row) == _identity(self.row)

    def with_row(self, row: Row) -> "Slot":
        old, new = self.row.cells, row.cells
        changes = [
            f"{name} from “{old.get(name, '')}” to “{new.get(name, '')}”"
            for name in old | new
            if old.get(name) != new.get(name)
        ]
        return replace(self, row=row, mended=(*self.mended, *changes))


@lru_cache(maxsize=2 * MAX_FIGURES)
def _read(cells: tuple[tuple[str, str], ...]) -> Figure:
    """Cached, since each weighing reads every figure several times."""
    return read_figure(dict(cells))


def _identity(row: Row) -> tuple[object, ...]:
    """The parts of a row that identify the figure. If one of them changes, it is a different figure."""
    figure, normalized = read_figure(row.cells), {name: words(text) for name, text in row.cells.items()}
    return (
        figure.number or normalized.get("number"),
        set(figure.positions) or normalized.get("position"),
        normalized.get("pose"),
        normalized.get("base"),
        [figure.measures.get(size) for size in SIZES],
    )

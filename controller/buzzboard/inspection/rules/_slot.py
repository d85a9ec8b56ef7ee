"""One figure on a roster, with its weights."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from buzzboard.base import words
from buzzboard.base.spreadsheets import Row
from buzzboard.inspection.rules._commands import MAX_FIGURES
from buzzboard.inspection.rules._figure import SIZES, Figure, read_figure
from buzzboard.inspection.rules._weighing import Weighed
from buzzboard.rulesets.inspection_limits import Verdict


@dataclass(frozen=True, slots=True)
class Slot:
    """Another figure in the same place is another slot, so it inherits no weight and no tick."""

    figure_id: int
    row: Row
    attempts: tuple[Weighed, ...] = ()
    heavier: Decimal | None = None
    """What the load settled at after the last attempt, which therefore does not count."""
    mended: tuple[str, ...] = ()
    """Each change to what is written of the figure, in words."""

    @property
    def figure(self) -> Figure:
        return _read(tuple(self.row.cells.items()))

    @property
    def weight(self) -> Weighed | None:
        """The attempt that decides."""
        return self.attempts[-1] if self.attempts and self.heavier is None else None

    @property
    def overweight(self) -> bool:
        return self.weight is not None and self.weight.verdict is Verdict.FAIL

    def is_described_by(self, row: Row) -> bool:
        """Whether a row differs only in the name, the stated weight, or the spelling of the rest."""
        return _marks(row) == _marks(self.row)

    def reworded(self, row: Row) -> "Slot":
        old, new = self.row.cells, row.cells
        changes = [
            f"{name} from “{old.get(name, '')}” to “{new.get(name, '')}”"
            for name in old | new
            if old.get(name) != new.get(name)
        ]
        return replace(self, row=row, mended=(*self.mended, *changes))


@lru_cache(maxsize=2 * MAX_FIGURES)
def _read(cells: tuple[tuple[str, str], ...]) -> Figure:
    """Each weighing asks for every figure several times."""
    return read_figure(dict(cells))


def _marks(row: Row) -> tuple[object, ...]:
    """What tells one figure from another."""
    figure, said = read_figure(row.cells), {name: words(text) for name, text in row.cells.items()}
    return (
        figure.number or said.get("number"),
        set(figure.positions) or said.get("position"),
        said.get("pose"),
        said.get("base"),
        [figure.measures.get(size) for size in SIZES],
    )

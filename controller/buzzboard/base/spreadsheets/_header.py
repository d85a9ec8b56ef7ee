"""Finding a list's header, and which of its headings are which columns."""

from collections.abc import Sequence
from dataclasses import dataclass

from buzzboard.base import Malformed, words
from buzzboard.base.spreadsheets._grids import Grid
from buzzboard.base.spreadsheets._layout import Layout
from buzzboard.base.spreadsheets._notes import quoted

HEADER_WITHIN = 50
UNITS = ("g", "gr", "grams", "mg", "oz", "lb", "lbs", "kg", "mm", "cm", "in", "inches", "ft")
_NAME_PARTS = (
    ("first name", "first", "given name", "forename", "f name", "player first name", "coach first name"),
    ("last name", "last", "family name", "surname", "l name", "player last name", "coach last name"),
)


@dataclass(frozen=True, slots=True)
class Header:
    row: int
    """Its number, or 0 where the list has none and the headings are assumed."""
    headings: Sequence[str]
    columns: dict[str, list[int]]
    """The index of each column that was found: two, for a name in parts."""
    missing: list[str]
    """The required columns that were not."""

    def unit(self, column: str) -> str:
        heading = words(self.headings[self.columns[column][0]]).split()
        return next((word for word in reversed(heading) if word in UNITS), "")

    def values(self, cells: Sequence[str]) -> dict[str, str]:
        """A row by column, without its empty cells."""
        parts = {name: [cells[n] for n in at if n < len(cells) and cells[n]] for name, at in self.columns.items()}
        return {name: " ".join(texts) for name, texts in parts.items() if texts}

    def heading(self, index: int) -> str:
        return self.headings[index] if index < len(self.headings) else ""

    def merit(self) -> tuple[int, int]:
        return -len(self.missing), len(self.columns)


def find_header(grid: Grid, layout: Layout) -> Header:
    """The first row that names every required column, or else whatever comes nearest."""
    nearest = _header(0, layout.assumed_headings(grid[0][1]) if grid else (), layout)
    for number, cells in grid[:HEADER_WITHIN]:
        header = _header(number, cells, layout)
        if not header.missing:
            headings = [words(cell) for cell in cells]
            if all(headings.count(headings[header.columns[name][0]]) > 1 for name in layout.required):
                raise Malformed(f"row {number} has tables side by side: put one under the other")
            return header
        nearest = max(nearest, header, key=Header.merit)
    return nearest


def no_header(nearest: Header, sheet: str = "") -> Malformed:
    missing = " and ".join(f"'{name}'" for name in nearest.missing)
    if not nearest.columns:
        return Malformed(f"no header row was found: one of the first {HEADER_WITHIN} rows must name {missing}")
    place = f"row {nearest.row} of '{sheet}'" if sheet else f"row {nearest.row}"
    headings = ", ".join(quoted(heading) for heading in nearest.headings if heading)
    return Malformed(f"no column is headed {missing}. Add that to {place}, or rename one of its headings: {headings}")


def _header(number: int, cells: Sequence[str], layout: Layout) -> Header:
    headings = [words(cell).split() for cell in cells]
    columns = {name: _best(headings, usual) for name, usual in layout.columns.items()}
    columns[layout.person] = columns[layout.person] or [n for part in _NAME_PARTS for n in _best(headings, part)]
    found = {name: at for name, at in columns.items() if at}
    return Header(number, cells, found, [name for name in layout.required if name not in found])


def _best(headings: list[list[str]], usual: Sequence[str]) -> list[int]:
    """The index of the heading that fits best, if any fits. Spaces do not count, so "JerseyNo" is "jersey no"."""
    joined = ["".join([word for word in heading if word not in UNITS] or heading) for heading in headings]
    for name in usual:
        if name.startswith("*"):
            fitting = [index for index, heading in enumerate(headings) if name[1:] in heading]
            if fitting:
                return fitting[:1]
        elif (together := name.replace(" ", "")) in joined:
            return [joined.index(together)]
    return []

"""The rows under one header, with a note of every column, row and cell that is not among them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from statistics import median_high

from buzzboard.base import Malformed, words
from buzzboard.base.spreadsheets._grids import MAX_COLUMNS, MAX_ROWS, Grid
from buzzboard.base.spreadsheets._header import UNITS, Header
from buzzboard.base.spreadsheets._layout import Layout
from buzzboard.base.spreadsheets._notes import Note, about_rows, quoted

MAX_CELL = 500


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: dict[str, str]
    """By column, without the empty ones. A unit in the header, as in "Height (in)", is added to a bare number."""
    sheet: str = ""
    """Given only where several sheets were read."""
    spilled: bool = False
    """The row has more cells than the header: a comma inside a value, most likely."""

    @property
    def place(self) -> str:
        """It reads on from "row"."""
        return f"{self.number} of '{self.sheet}'" if self.sheet else str(self.number)


def read_sheet(grid: Grid, header: Header, layout: Layout, sheet: str = "") -> tuple[list[Row], list[Note]]:
    if len(grid) > MAX_ROWS:
        raise Malformed(f"there are more than {MAX_ROWS} rows")
    body = [(number, cells) for number, cells in grid if number > header.row]
    units = _units(header, body, layout)
    objections = _objections(header, body, layout, units)
    header = replace(header, columns={name: at for name, at in header.columns.items() if name not in objections})
    width = len(header.headings)
    if len(body) > 1:
        # Some programs end every row with a separator, so a row is too long only if it is longer than most.
        width = max(width, median_high([width, *(len(cells) for _, cells in body)]))

    rows: list[Row] = []
    passed = [(number, _shown(cells)) for number, cells in grid if number < header.row]
    sorted_out: list[tuple[int, str]] = []
    unheaded: list[tuple[int, str]] = []
    for number, cells in body:
        given = header.values(cells)
        if any(len(text) > MAX_CELL for text in given.values()):
            raise Malformed(f"row {number} has a cell of more than {MAX_CELL} characters")
        if not given or _is_units(given, layout) or _is_header_again(given, header, layout) or layout.is_remark(given):
            passed.append((number, _shown(cells)))
            continue
        values, left = _with_strays(given, cells, header, layout)
        values = layout.sorted_out(values)
        if values != given:
            sorted_out.append((number, "as " + ", ".join(f"{name} {quoted(text)}" for name, text in values.items())))
        if strays := [cell for index, cell in enumerate(left) if cell and not header.heading(index)]:
            unheaded.append((number, _shown(strays)))
        spilled = any(left[len(header.headings) :]) or len(left) > width
        rows.append(Row(number, _with_units(values, units), sheet, spilled))

    notes = [
        *_column_notes(header),
        *(Note(why, passed_over=True) for why in objections.values()),
        *about_rows("Rows passed over", passed, passed_over=True),
        *about_rows("Cells passed over, as they have no heading", unheaded, passed_over=True),
        *about_rows("Sorted into columns", sorted_out, passed_over=False),
    ]
    return rows, [replace(note, message=f"Sheet '{sheet}': {note.message}") if sheet else note for note in notes]


def _shown(cells: Iterable[str]) -> str:
    return quoted(", ".join(filter(None, cells)))


def _is_units(values: Mapping[str, str], layout: Layout) -> bool:
    """In a required column, G and LB are positions."""
    return all(words(text) in (("",) if name in layout.required else ("", *UNITS)) for name, text in values.items())


def _is_header_again(values: Mapping[str, str], header: Header, layout: Layout) -> bool:
    headings = header.values(header.headings)
    return all(words(values.get(name, "")) == words(headings[name]) for name in layout.required)


def _units(header: Header, body: Grid, layout: Layout) -> dict[str, str]:
    """Each column's, from its heading or from a row of units under it."""
    first = header.values(body[0][1]) if body else {}
    under = {name: words(text) for name, text in first.items()} if _is_units(first, layout) else {}
    return {name: under.get(name) or header.unit(name) for name in header.columns}


def _with_units(values: Mapping[str, str], units: Mapping[str, str]) -> dict[str, str]:
    return {
        name: f"{text} {units[name]}" if units.get(name) and text[-1].isdigit() else text
        for name, text in values.items()
    }


def _objections(header: Header, body: Grid, layout: Layout, units: Mapping[str, str]) -> dict[str, str]:
    rows = [_with_units(header.values(cells), units) for _, cells in body]
    reasons = {name: layout.objection(name, [row[name] for row in rows if name in row]) for name in header.columns}
    headings = header.values(header.headings)
    return {name: f"{quoted(headings[name])} is passed over: {why}." for name, why in reasons.items() if why}


def _with_strays(
    given: Mapping[str, str], cells: list[str], header: Header, layout: Layout
) -> tuple[dict[str, str], list[str]]:
    """The row with each cell that has no heading but plainly belongs in a column, and its cells without those."""
    values, left = dict(given), list(cells)
    for index, cell in reversed(list(enumerate(cells))):
        column = layout.column_of(cell) if 0 < len(cell) <= MAX_CELL and not header.heading(index) else None
        if column and column not in values:
            values[column], left[index] = cell, ""
            if index >= len(header.headings):
                del left[index]
    return values, left


def _column_notes(header: Header) -> list[Note]:
    names = {index: name for name, at in header.columns.items() for index in at}
    read = ", ".join(
        name
        if words(header.headings[index]) == name
        else f"{quoted(header.headings[index])} as {name.replace('_', ' ')}"
        for index, name in sorted(names.items())
    )
    passed = [quoted(heading) for index, heading in enumerate(header.headings) if heading and index not in names]
    if header.heading(MAX_COLUMNS - 1):
        passed.append(f"and any after the first {MAX_COLUMNS}")
    return [
        Note(f"Columns read: {read}." if header.row else f"There is no header, so the columns were read as: {read}."),
        Note(f"Columns passed over: {', '.join(passed) or 'none'}.", passed_over=bool(passed)),
    ]

"""Tables as people save them: CSV with any separator and encoding, or a workbook, with a header near the top."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import median_high
from typing import Any

from buzzboard.common import BuzzboardError, Malformed, TooLarge, decode, words

MAX_ROWS = 2000
MAX_COLUMNS = 100
MAX_CELL = 500
MAX_UNPACKED_BYTES = 8 * 1024 * 1024
HEADER_WITHIN = 50
_UNITS = ("g", "gr", "grams", "mg", "oz", "mm", "cm", "in", "inches")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")

Grid = list[tuple[int, list[str]]]
"""Each row with its number, as a spreadsheet shows it."""


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: dict[str, str]
    """By column, without the empty ones. A unit in the header, as in "Height (in)", is added to a bare number."""
    sheet: str = ""
    """Given only where several sheets were read."""
    spilled: bool = False
    """The row has more cells than the header: a comma inside a value, most likely."""


def read_rows(data: bytes, names: Mapping[str, Sequence[str]], required: Sequence[str]) -> list[Row]:
    """`names` gives each column's usual headers as `words`, the likeliest first. Other columns are passed over."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Malformed("this is an old .xls or a password-protected workbook: save it as .xlsx or CSV")
    if data.startswith(b"PK\x03\x04"):
        found = {title: _under_header(grid, names, required) for title, grid in _workbook(data)}
        sheets = {title: rows for title, rows in found.items() if rows is not None}
        if sheets:
            labels = {title: title if len(sheets) > 1 else "" for title in sheets}
            return [Row(row.number, row.cells, labels[title]) for title, rows in sheets.items() for row in rows]
    else:
        text = re.sub(r"(?m)^```\w*$", "", decode(data))  # Pasted from a chat, a table has a fence around it.
        headers = {mark: _header(_split(text, mark, HEADER_WITHIN, strict=False), names, required) for mark in "\t;|,"}
        if widths := {mark: len(header[1]) for mark, header in headers.items() if header}:
            first_line = text.partition("\n")[0]
            separator = max(widths, key=lambda mark: (widths[mark], mark in first_line))
            return _under_header(_split(text, separator, MAX_ROWS + 1, strict=True), names, required) or []
    columns = " and ".join(f"'{name}'" for name in required)
    raise Malformed(f"no header row was found: one of the first {HEADER_WITHIN} rows must name {columns}")


def _clean(cell: str) -> str:
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", cell)).split())
    # Both are how people, and our own exports, stop a spreadsheet from changing a value.
    forced = re.fullmatch(r"=\"(.*)\"|'([0-9=+@-].*)", text)
    return (forced[1] or forced[2] or "") if forced else text


def _split(text: str, separator: str, most: int, *, strict: bool) -> Grid:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    grid: Grid = []
    try:
        for number, cells in enumerate(reader, 1):
            # A quote that is never closed swallows the rows after it.
            if strict and any("\n" in cell and cell.count(separator) > 1 and text.count('"') % 2 for cell in cells):
                raise Malformed(f"row {number} has a quotation mark that is never closed")
            if any(cell.strip() for cell in cells):
                grid.append((number, [_clean(cell) for cell in cells[:MAX_COLUMNS]]))
            if len(grid) == most:
                break
    except csv.Error as error:
        if strict:
            plain = f"Line {reader.line_num} cannot be read. Look there for a stray quotation mark or a very long cell."
            raise Malformed(f"line {reader.line_num} cannot be read: {error}", plain=plain) from None
    return grid


def _workbook(data: bytes) -> list[tuple[str, Grid]]:
    from openpyxl import load_workbook  # Slow to import.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise TooLarge("the workbook, unpacked,", MAX_UNPACKED_BYTES)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which we do not read.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [(sheet.title, list(_cells(sheet))) for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except (BuzzboardError, MemoryError):
        raise
    except Exception as error:  # openpyxl raises whatever its zip and XML readers do.
        raise Malformed(
            f"this is not a readable .xlsx workbook ({error}): save it as .xlsx or CSV",
            plain="This file is damaged, or is not a spreadsheet. Save it again as .xlsx or CSV.",
        ) from None


def _cells(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    for number, cells in enumerate(islice(sheet.iter_rows(max_col=MAX_COLUMNS), 10 * MAX_ROWS), 1):
        if any(cell.value is not None for cell in cells):
            yield number, [_clean(_shown(cell)) for cell in cells]


def _shown(cell: Any) -> str:
    if cell.value == 0 and cell.number_format == "00":
        return "00"
    if isinstance(cell.value, float):
        return f"{cell.value:.12g}"
    return "" if cell.value is None else str(cell.value)


def _header(
    grid: Grid, names: Mapping[str, Sequence[str]], required: Sequence[str]
) -> tuple[int, dict[str, tuple[int, str]]] | None:
    """The header's place in the grid, and each column's index and unit."""
    for place, (_, cells) in enumerate(grid[:HEADER_WITHIN]):
        headings = [words(cell).split() for cell in cells]
        columns: dict[str, tuple[int, str]] = {}
        for name, usual in names.items():
            ranked = [(rank, n) for n, heading in enumerate(headings) if (rank := _rank(heading, usual)) is not None]
            if ranked:
                index = min(ranked)[1]
                columns[name] = index, next((word for word in reversed(headings[index]) if word in _UNITS), "")
        if all(name in columns for name in required):
            if all(headings.count(headings[columns[name][0]]) > 1 for name in required):
                raise Malformed(f"row {grid[place][0]} has tables side by side: put one under the other")
            return place, columns
    return None


def _rank(heading: list[str], usual: Sequence[str]) -> int | None:
    """How well a heading names a column, the best being 0. A usual header of `*word` is any heading with that word."""
    without_units = [word for word in heading if word not in _UNITS] or heading
    for rank, name in enumerate(usual):
        fits = name.removeprefix("*") in heading if name.startswith("*") else name == " ".join(without_units)
        if fits:
            return rank
    return None


def _under_header(grid: Grid, names: Mapping[str, Sequence[str]], required: Sequence[str]) -> list[Row] | None:
    header = _header(grid, names, required)
    if header is None:
        return None
    if len(grid) > MAX_ROWS:
        raise Malformed(f"there are more than {MAX_ROWS} rows")
    place, columns = header
    headings = grid[place][1]
    rows: list[Row] = []
    width = len(headings)
    if len(grid) - place > 2:
        # Some programs end every row with a separator, so a row is too long only if it is longer than most.
        width = max(width, median_high(len(cells) for _, cells in grid[place:]))
    for number, cells in grid[place + 1 :]:
        if any(len(cell) > MAX_CELL for index, _ in columns.values() for cell in cells[index : index + 1]):
            raise Malformed(f"row {number} has a cell of more than {MAX_CELL} characters")
        values = {name: cells[index] for name, (index, _) in columns.items() if index < len(cells) and cells[index]}
        only_units = all(words(value) in (*_UNITS, "") for value in values.values())
        header_again = all(words(values.get(name, "")) == words(headings[columns[name][0]]) for name in required)
        if only_units and not rows:
            columns |= {name: (columns[name][0], words(unit)) for name, unit in values.items()}
        elif values and not header_again:
            values = {name: _with_unit(value, columns[name][1]) for name, value in values.items()}
            rows.append(Row(number, values, spilled=any(cells[len(headings) :]) or len(cells) > width))
    return rows


def _with_unit(value: str, unit: str) -> str:
    return f"{value} {unit}" if unit and value[-1].isdigit() else value

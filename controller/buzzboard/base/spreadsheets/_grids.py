"""A file's cells as clean text: from CSV or from a workbook."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from buzzboard.base import BuzzboardError, Malformed, TooLarge

MAX_ROWS = 2000
MAX_COLUMNS = 100
MAX_UNPACKED_BYTES = 8 * 1024 * 1024
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")

Grid = list[tuple[int, list[str]]]
"""Each row with its number, as a spreadsheet shows it."""


def _clean(cell: str) -> str:
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", cell)).split())
    # Both are how people, and our own exports, stop a spreadsheet from changing a value.
    forced = re.fullmatch(r"=\"(.*)\"|'([0-9=+@-].*)", text)
    return (forced[1] or forced[2] or "") if forced else text


def split(text: str, separator: str, most: int, *, strict: bool) -> Grid:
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


def workbook(data: bytes) -> dict[str, Grid | None]:
    """Each sheet by its title. A hidden one is not read."""
    from openpyxl import load_workbook  # Slow to import.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise TooLarge("the workbook, unpacked,", MAX_UNPACKED_BYTES)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which we do not read.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return {
                sheet.title: list(_cells(sheet)) if sheet.sheet_state == "visible" else None
                for sheet in book.worksheets
            }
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

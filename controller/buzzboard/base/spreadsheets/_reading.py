"""Lists as people save them: CSV with any separator and encoding, or a workbook, with a header near the top."""

import re

from buzzboard.base import Malformed, decode
from buzzboard.base.spreadsheets._grids import MAX_ROWS, split, workbook
from buzzboard.base.spreadsheets._header import HEADER_WITHIN, find_header, no_header
from buzzboard.base.spreadsheets._layout import Layout
from buzzboard.base.spreadsheets._notes import Note
from buzzboard.base.spreadsheets._sheet import Row, read_sheet


def read_rows(data: bytes, layout: Layout) -> tuple[list[Row], list[Note]]:
    """The notes say which columns were read, and name all that was passed over."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Malformed("this is an old .xls or a password-protected workbook: save it as .xlsx or CSV")
    return _read_workbook(data, layout) if data.startswith(b"PK\x03\x04") else _read_text(decode(data), layout)


def _read_text(text: str, layout: Layout) -> tuple[list[Row], list[Note]]:
    text = re.sub(r"(?m)^```\w*$", "", text)  # Pasted from a chat, a table has a fence around it.
    headers = {mark: find_header(split(text, mark, HEADER_WITHIN, strict=False), layout) for mark in "\t;|,"}
    first_line = text.lstrip("\n").partition("\n")[0]

    def fit(mark: str) -> tuple[bool, int, bool]:
        header = headers[mark]
        return not header.missing, len(header.columns) if header.row else 0, mark in first_line

    separator = max(headers, key=fit)
    if headers[separator].missing:
        raise no_header(headers[separator])
    return read_sheet(split(text, separator, MAX_ROWS + 1, strict=True), headers[separator], layout)


def _read_workbook(data: bytes, layout: Layout) -> tuple[list[Row], list[Note]]:
    sheets = workbook(data)
    grids = {title: grid for title, grid in sheets.items() if grid}
    headers = {title: find_header(grid, layout) for title, grid in grids.items()}
    lists = [title for title, header in headers.items() if not header.missing]
    if not lists:
        nearest = max(headers, key=lambda title: headers[title].merit(), default="")
        raise no_header(headers.get(nearest) or find_header([], layout), nearest if len(headers) > 1 else "")
    rows: list[Row] = []
    notes: list[Note] = []
    for title, grid in sheets.items():
        if title in lists:
            more_rows, more_notes = read_sheet(grids[title], headers[title], layout, title if len(lists) > 1 else "")
            rows += more_rows
            notes += more_notes
        elif grid is None:
            notes.append(Note(f"Sheet '{title}' is passed over: it is hidden.", passed_over=True))
        elif grid:
            missing = " or ".join(headers[title].missing)
            notes.append(Note(f"Sheet '{title}' is passed over: it has no {missing} column.", passed_over=True))
    return rows, notes

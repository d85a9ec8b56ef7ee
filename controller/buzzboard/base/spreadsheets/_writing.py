"""CSV that a spreadsheet opens as it is meant: in UTF-8, and with nobody's text run as a formula."""

import csv
import io
from collections.abc import Iterable
from decimal import Decimal

Cell = str | int | Decimal | None


def _inert(cell: Cell) -> Cell:
    risky = isinstance(cell, str) and (cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r")))
    return f"'{cell}" if risky else cell


def write_csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    text = io.StringIO()
    # Quoting all text keeps it in one cell even where the spreadsheet splits on semicolons.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")

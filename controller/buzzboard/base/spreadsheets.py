"""Reads rosters and team lists as people really save, type and paste them, and writes CSV. Pure.

`read_rows` has three steps: a file becomes a grid of cells, the grid's header is found, and the rows under it are read.
Each kind of list describes its columns in a `Layout`. Whatever is left out or assumed is reported in a `Note`.
"""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice, zip_longest
from statistics import median_high, median_low
from typing import Any, Protocol

from buzzboard.base._errors import BuzzboardError, Malformed, TooLarge
from buzzboard.base._names import words
from buzzboard.base._text import CODE_PAGES, decode

MAX_CELL = 500
MAX_ROWS = 2000
MAX_COLUMNS = 100
MAX_UNPACKED_BYTES = 8 * 1024 * 1024
HEADER_WITHIN = 50
_LONGEST_QUOTE = 60
_MOST_QUOTED_ROWS = 20
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+@-])")
"""Text that `write_csv` puts an apostrophe before, and that `_clean` takes one off again."""
_NO_VALUE = "(a formula with no saved value)"
UNITS = ("g", "gr", "grams", "mg", "oz", "lb", "lbs", "kg", "mm", "cm", "in", "inches", "ft")
FIRST_AND_LAST_NAME = "first|.*(first|given|fore|^f) name & last|.*(last|family|sur|^l) name"
_FILLER = re.compile(
    r"^(?:please )?(?:what|which|who|enter|choose) (?:is |are |s )?(?:the )?"
    r"|\byour (?!(?:full )?name$)| (?:s|of(?: the)?)(?= )| optional| required"
)
"""Without these words, "What is your team's name?" is "team name". "Your name" stays, since it is a person's."""
_COUNTED = "teams|figures|players"
_TOTAL = re.compile(
    r"(?:(?:grand|sub|team|roster|squad|league|opp|opponents?|offen[sc]e|defen[sc]e) ?)?(?:totals?|averages?|avg)"
    rf"(?: (?:[0-9]+|{_COUNTED}|weight|g))*(?: (?:for|of) .+)?|[0-9]+ (?:{_COUNTED})(?: in all| total)?"
)

Cell = str | int | Decimal | None
Grid = dict[int, list[str]]
"""The rows that are not empty, by the number that a spreadsheet shows."""


@dataclass(frozen=True, slots=True)
class Note:
    code: str
    message: str
    passed_over: bool = False
    """It names something in the file that was left out."""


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
        """What follows the word "row" in a message."""
        return f"{self.number} of '{self.sheet}'" if self.sheet else str(self.number)


class Layout(Protocol):
    """One kind of list, such as a roster."""

    columns: Mapping[str, str]
    """Each column's headings, the likeliest first, as regular expressions for their `words` with commas between.

    Spaces are optional, `*word` is any heading with that word, and `one & other` is two columns that are joined.
    """
    required: Sequence[str]
    has_units: bool = False
    leftover_advice: str = ""

    def guess_headings(self, columns: Sequence[Sequence[str]]) -> Sequence[str]:
        """For a list with no header, from the cells that each of its columns begins with."""

    def reason_to_skip(self, column: str, rows: Sequence[Mapping[str, str]]) -> str | None:
        """Why the column does not hold what its heading suggests, if it does not."""

    def is_remark(self, cells: Mapping[str, str]) -> bool:
        """Whether the row is a subheading, a total or a comment."""

    def rearrange(self, cells: dict[str, str], extras: list[str]) -> tuple[dict[str, str], list[str]]:
        """Move misplaced text to its own column. `extras` are cells with no heading; those left over are returned."""
        return cells, extras


@dataclass(frozen=True, slots=True)
class Header:
    row: int
    """Its number, or 0 if the list has none and the headings are guessed."""
    headings: Sequence[str]
    columns: dict[str, list[int]]
    """The index of each column that was found, from left to right. A name in two parts has two."""
    missing: list[str]
    """The required columns that were not found."""

    def values(self, cells: Sequence[str]) -> dict[str, str]:
        """A row by column, without its empty cells."""
        parts = {name: [cells[n] for n in at if n < len(cells) and cells[n]] for name, at in self.columns.items()}
        return {name: " ".join(texts) for name, texts in parts.items() if texts}

    def rank(self, layout: Layout) -> tuple[bool, bool, bool, int]:
        """Higher is better: a complete header, then one that lacks a column, which a guess would read as data."""
        found = len(self.columns) if self.row else 0
        is_partial = found >= len(layout.required) and sum(map(bool, self.headings)) > 1
        return bool(found) and not self.missing, is_partial, not self.missing, min(found, 2)


def is_total(text: str) -> bool:
    """Such as "Team Total", but not "Total Chaos"."""
    return _TOTAL.fullmatch(words(text)) is not None


def quoted(*cells: str) -> str:
    text = ", ".join(filter(None, cells))
    return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[:_LONGEST_QUOTE]}…”"


def _note_rows(code: str, lead: str, rows: Mapping[int, str]) -> list[Note]:
    """One note that lists all these rows, or no note if there are none."""
    named = [f"row {number} {text}" for number, text in islice(rows.items(), _MOST_QUOTED_ROWS)]
    if rest := list(rows)[_MOST_QUOTED_ROWS:]:
        named.append(f"and {'rows' if len(rest) > 1 else 'row'} {', '.join(map(str, rest))}")
    return [Note(code, f"{lead}: {'; '.join(named)}.", code.endswith("passed_over"))] if rows else []


def formula_fix(text: str) -> str | None:
    """What to do about the cell, if it holds a failed or uncalculated formula."""
    if text.endswith(_NO_VALUE):
        return "open the file in a spreadsheet and save it again"
    return "correct its formula" if re.fullmatch(r"#(?:[A-Z/0]+!|NAME\?|N/A)|Err:[0-9]+", text) else None


def write_csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    """In UTF-8, and with no text that a spreadsheet would run as a formula."""
    text = io.StringIO()
    # Quoting all text keeps it in one cell even where the spreadsheet splits on semicolons.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def read_rows(data: bytes, layout: Layout) -> tuple[list[Row], list[Note]]:
    """Read a workbook, or text with any separator and encoding."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Malformed("this is an old .xls or a password-protected workbook: save it as .xlsx or CSV")
    return _from_workbook(data, layout) if data.startswith(b"PK\x03\x04") else _from_text(data, layout)


def _from_text(data: bytes, layout: Layout) -> tuple[list[Row], list[Note]]:
    text, encoding = decode(data)
    text = re.sub(r"(?m)^```\w*$", "", text)  # A table that is pasted from a chat has a fence around it.

    def fit(separator: str) -> tuple[object, int]:
        grid, _ = _read_csv(text, separator, HEADER_WITHIN)
        header, widths = _find_header(grid, layout), [len(cells) for cells in grid.values()] or [0]
        return header.rank(layout), len(header.headings) if header.row else max(widths[0], median_low(widths))

    # Tab wins a tie, so a list of one column is not split at a comma in a name.
    grid, notes = _read_csv(text, max(["\t", *(mark for mark in ",;|" if mark in text)], key=fit), MAX_ROWS + 1)
    if encoding in CODE_PAGES:
        message = f"The file is not Unicode, so it was read as {CODE_PAGES[encoding]}."
        notes.insert(0, Note("encoding", f"{message} If a name looks wrong, save the file as CSV UTF-8."))
    if (header := _find_header(grid, layout)).missing:
        raise _no_header(header)
    rows, row_notes = _read_grid(grid, header, layout)
    return rows, notes + row_notes


def _from_workbook(data: bytes, layout: Layout) -> tuple[list[Row], list[Note]]:
    sheets = _read_workbook(data)
    grids = {title: grid for title, grid in sheets.items() if grid}
    # Where one column is all that a list needs, any sheet of comments would pass for a list with no header.
    guess = len(grids) == 1 or len(layout.required) > 1
    headers = {title: _find_header(grid, layout, guess=guess) for title, grid in grids.items()}
    lists = [title for title, header in headers.items() if not header.missing]
    if not lists:
        best = max(headers, key=lambda title: headers[title].rank(layout), default="")
        raise _no_header(headers.get(best) or _find_header({}, layout), best if len(headers) > 1 else "")
    rows: list[Row] = []
    notes: list[Note] = []
    for title, grid in sheets.items():
        if title in lists:
            more_rows, more_notes = _read_grid(grids[title], headers[title], layout, title if len(lists) > 1 else "")
            rows += more_rows
            notes += more_notes
        elif grid != {}:
            why = f"it has no {' or '.join(headers[title].missing)} column" if grid else "it is hidden"
            notes.append(Note("sheet_passed_over", f"Sheet '{title}' is passed over: {why}.", passed_over=True))
    return rows, notes


def _clean(cell: str) -> str:
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", cell)).split())
    if text.startswith("'") and _FORMULA.match(text):
        return text[1:].lstrip()
    return re.sub(r'^="([^"]*)"$', r"\1", text)  # How some programs keep 00 from becoming 0.


def _read_csv(text: str, separator: str, max_rows: int) -> tuple[Grid, list[Note]]:
    reader = csv.reader(io.StringIO(_repair_quotes(text, separator)), delimiter=separator, skipinitialspace=True)
    try:
        rows = dict(islice(((n, cells) for n, cells in enumerate(reader, 1) if any(map(str.strip, cells))), max_rows))
    except csv.Error:
        raise Malformed(f"line {reader.line_num} is too long to read") from None
    grid = {number: [_clean(cell) for cell in cells[:MAX_COLUMNS]] for number, cells in rows.items()}

    def rows_with(character: str) -> dict[int, str]:
        return {number: quoted(*grid[number]) for number, cells in rows.items() if character in "".join(cells).strip()}

    return grid, [
        *_note_rows("stray_quote", "A quotation mark that is never closed was ignored", rows_with("\0")),
        *_note_rows("multiline_cell", "Several lines between quotation marks were read as one cell", rows_with("\n")),
    ]


def _repair_quotes(text: str, separator: str) -> str:
    """Keep the csv module from reading a stray quotation mark as the start of a cell that swallows the next rows.

    A cell counts as quoted only if its closing mark ends it, and none of its later lines looks like a row. Such a line
    has as many separators as most lines do, and not only as prose has them: before a space, or in 1,000.
    """
    usual = median_low([line.count(separator) for line in text.strip().split("\n", HEADER_WITHIN)])
    starts_a_row = rf"(?=[^\"\n]*[{separator}](?! |[0-9]{{3}}\b))(?:[^{separator}\n]*[{separator}]){{{usual}}}"
    quoted_cell = rf'("(?:[^"\n]|""|\n(?!{starts_a_row}))*+") *(?=[{separator}]|$)'

    def repaired(match: re.Match[str]) -> str:
        # `_clean` removes both of these invisible characters. "Ace" Smith keeps its marks, and a stray one becomes NUL.
        return match[1] or (f'\u2060"{match[2]}' if match[2].count('"') % 2 else f"\0{match[2]}")

    return re.sub(rf'(?m)(?<![^{separator}\n]) *(?:{quoted_cell}|"([^{separator}\n]*))', repaired, text)


def _read_workbook(data: bytes) -> dict[str, Grid | None]:
    """Each sheet by its title, with None for a hidden one."""
    from openpyxl import load_workbook  # Slow to import.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise TooLarge("the workbook, unpacked,", MAX_UNPACKED_BYTES)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which we do not read.
            # openpyxl gives either the formulas or their saved values, so the workbook is read twice.
            formulas, values = (load_workbook(io.BytesIO(data), read_only=True, data_only=on) for on in (False, True))
            return {
                sheet.title: dict(_sheet_rows(sheet, values[sheet.title])) if sheet.sheet_state == "visible" else None
                for sheet in formulas.worksheets
            }
    except (BuzzboardError, MemoryError):
        raise
    except Exception as error:  # openpyxl raises whatever its zip and XML readers do.
        raise Malformed(
            f"this is not a readable .xlsx workbook ({error}): save it as .xlsx or CSV",
            plain="This file is damaged, or is not a spreadsheet. Save it again as .xlsx or CSV.",
        ) from None


def _sheet_rows(formulas: Any, values: Any) -> Iterator[tuple[int, list[str]]]:
    for sheet in (formulas, values):
        sheet.reset_dimensions()  # Some programs state them wrongly.
    for number, row in enumerate(zip(formulas.iter_rows(), values.iter_rows(), strict=True), 1):
        if row[0] and any(cells := list(islice(map(_cell_text, *row), MAX_COLUMNS))):
            yield number, cells


def _cell_text(formula: Any, cell: Any) -> str:
    if cell.value is None:
        is_unsaved = formula.data_type == "f" and cell.data_type != "str"  # "str" is a saved value of empty text.
        return _clean(f"{getattr(formula.value, 'text', formula.value)} {_NO_VALUE}") if is_unsaved else ""
    if cell.value == 0 and cell.number_format == "00":
        return "00"
    return f"{cell.value:.12g}" if isinstance(cell.value, float) else _clean(str(cell.value))


def _find_header(grid: Grid, layout: Layout, *, guess: bool = True) -> Header:
    """The best of the rows near the top. It may be missing a required column."""
    rows = dict(islice(grid.items(), HEADER_WITHIN))
    columns = [list(filter(None, column)) for column in zip_longest(*rows.values())]
    headers = [_header(0, layout.guess_headings(columns) if guess and rows else (), layout)]
    widest = 0
    for number, cells in rows.items():
        # Data can look like a heading, so an incomplete header counts only if it is wider than every row above it.
        if not (header := _header(number, cells, layout)).missing or sum(map(bool, cells)) > widest:
            headers.append(header)
        widest = max(widest, sum(map(bool, cells)))
    return max(headers, key=lambda header: header.rank(layout))


def _header(number: int, cells: Sequence[str], layout: Layout) -> Header:
    unused = {index: _heading_words(cell, layout) for index, cell in enumerate(cells) if 0 < len(cell) <= MAX_CELL}
    found = {}
    for name, patterns in layout.columns.items():
        if indexes := next(filter(None, (_match(pattern, unused) for pattern in patterns.split(", "))), None):
            found[name] = indexes
            unused = {index: heading for index, heading in unused.items() if index not in indexes}
    in_order = dict(sorted(found.items(), key=lambda item: item[1]))
    return Header(number, cells, in_order, [name for name in layout.required if name not in found])


def _heading_words(cell: str, layout: Layout) -> str:
    """A heading without its filler words, its unit or a phrase in parentheses."""
    first, *rest = _FILLER.sub("", words(re.sub(r"\([^()]*[ -][^()]*\)", "", cell))).split(" ")
    return " ".join([first, *(word for word in rest if not (layout.has_units and word in UNITS))])


def _match(pattern: str, headings: Mapping[int, str]) -> list[int]:
    """The index of the first heading that matches each part of the pattern, or none if a part has no match."""
    indexes = []
    for part in pattern.split(" & "):
        regex = re.compile((rf".*\b(?:{part[1:]})\b.*" if part[0] == "*" else part).replace(" ", " ?"))
        indexes.append(next((index for index, heading in headings.items() if regex.fullmatch(heading)), -1))
    return [] if -1 in indexes else indexes


def _no_header(best: Header, sheet: str = "") -> Malformed:
    missing = " and ".join(f"'{name}'" for name in best.missing)
    if not best.row:
        return Malformed(f"no header row was found: one of the first {HEADER_WITHIN} rows must name {missing}")
    place = f"row {best.row} of '{sheet}'" if sheet else f"row {best.row}"
    headings = ", ".join(quoted(heading) for heading in best.headings if heading)
    return Malformed(f"no column is headed {missing}. Add that to {place}, or rename one of its headings: {headings}")


def _read_grid(grid: Grid, header: Header, layout: Layout, sheet: str = "") -> tuple[list[Row], list[Note]]:
    if len(grid) > MAX_ROWS:
        raise Malformed(f"there are more than {MAX_ROWS} rows")
    headings = header.values(header.headings)
    if all(list(map(words, header.headings)).count(words(headings[name])) > 1 for name in layout.required):
        raise Malformed(f"row {header.row} has tables side by side: put one under the other")
    body = {number: cells for number, cells in grid.items() if number > header.row}
    units = _units(headings, header.values(next(iter(body.values()), [])), layout)
    all_values = [_with_units(header.values(cells), units) for cells in body.values()]
    reasons = {headings[name]: why for name in header.columns if (why := layout.reason_to_skip(name, all_values))}
    header = replace(header, columns={name: at for name, at in header.columns.items() if headings[name] not in reasons})
    usual_width = median_high(map(len, grid.values()))
    width = len(header.headings) if header.row else usual_width
    # Some programs end every row with a separator, so empty cells make a row too wide only if it is wider than most.
    max_width = max(len(header.headings), usual_width if len(body) > 1 else 0)

    rows: list[Row] = []
    skipped = {number: quoted(*cells) for number, cells in grid.items() if number < header.row}
    left_out: dict[int, str] = {}
    rearranged: dict[int, str] = {}
    for number, cells in body.items():
        given = header.values(cells)
        too_long = {name: given.pop(name) for name in list(given) if len(given[name]) > MAX_CELL}
        if too_long.keys() & layout.required:
            raise Malformed(f"row {number} has a cell of more than {MAX_CELL} characters")
        is_header = header.row and all(words(given.get(name, "")) == words(headings[name]) for name in layout.required)
        if is_header or _is_units(given, layout) or layout.is_remark(given):
            skipped[number] = quoted(*cells)
            continue
        extras = [cell for cell, heading in zip_longest(cells, header.headings) if cell and not heading]
        values, left = layout.rearrange(given, extras)
        if values != given:
            rearranged[number] = "as " + ", ".join(f"{name} {quoted(text)}" for name, text in values.items())
        if left or too_long:
            left_out[number] = quoted(*left, *too_long.values())
        spilled = any(cell in left for cell in cells[width:]) or len(cells) - len({*extras} - {*left}) > max_width
        rows.append(Row(number, _with_units(values, units), sheet, spilled))

    advice = "" if header.row else layout.leftover_advice
    notes = [
        *_column_notes(header, reasons),
        *_note_rows("rows_passed_over", "Rows passed over", skipped),
        *_note_rows("cells_passed_over", f"Cells with no column, or too long, are passed over{advice}", left_out),
        *_note_rows("sorted_into_columns", "Sorted into columns", rearranged),
    ]
    return rows, [replace(note, message=f"Sheet '{sheet}': {note.message}") if sheet else note for note in notes]


def _is_units(values: Mapping[str, str], layout: Layout) -> bool:
    """Whether the row has only units and punctuation. In a required column, G and LB are positions."""
    return all(words(text) in (("",) if name in layout.required else ("", *UNITS)) for name, text in values.items())


def _units(headings: Mapping[str, str], first_row: Mapping[str, str], layout: Layout) -> dict[str, str]:
    """Each column's unit, from its heading or from a row of units under it."""
    texts = [*headings.items(), *(first_row.items() if _is_units(first_row, layout) else ())]
    return {name: word for name, text in texts for word in words(text).split() if word in UNITS and layout.has_units}


def _with_units(values: dict[str, str], units: Mapping[str, str]) -> dict[str, str]:
    return values | {name: f"{values[name]} {units[name]}" for name in units if values.get(name, "")[-1:].isdigit()}


def _column_notes(header: Header, reasons: Mapping[str, str]) -> list[Note]:
    names = {index: name.replace("_", " ") for name, at in header.columns.items() for index in at}
    read = ", ".join(
        name if words(header.headings[index]) == name else f"{quoted(header.headings[index])} as {name}"
        for index, name in sorted(names.items())
    )
    unread = [heading for index, heading in enumerate(header.headings) if heading and index not in names]
    skipped = [quoted(heading) + (f" ({reasons[heading]})" if heading in reasons else "") for heading in unread]
    if len(header.headings) == MAX_COLUMNS and header.headings[-1]:
        skipped.append(f"and any after the first {MAX_COLUMNS}")
    lead = "Columns read" if header.row else "There is no header, so the columns were read as"
    return [
        Note("columns_read" if header.row else "no_header", f"{lead}: {read}."),
        Note("columns_passed_over", f"Columns passed over: {', '.join(skipped) or 'none'}.", bool(skipped)),
    ]

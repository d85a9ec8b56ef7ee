"""The leaders' rows for a spreadsheet. Every figure is there, however far down."""

from collections.abc import Iterator

from buzzboard.leaders._categories import CATEGORIES
from buzzboard.leaders._rankings import figure_lines, ranked, team_lines
from buzzboard.leaders._sums import Sums
from buzzboard.spreadsheets import Cell

_TOTALS = [total for category in CATEGORIES for total in category.columns]
_HEADINGS = [total.replace("_", " ") for total in _TOTALS]


def leader_rows(sums: Sums) -> Iterator[tuple[Cell, ...]]:
    """A spreadsheet would read a bare 00 as 0, which is another figure."""
    yield "category", "rank", "team", "number", "name", *_HEADINGS
    lines = figure_lines(sums, sums.teams)
    for category in CATEGORIES:
        for rank, line in ranked(lines, category):
            values = (line.totals.get(total, 0) if total in category.columns else None for total in _TOTALS)
            yield category.title.lower(), rank, line.team, f"#{line.number}", line.name, *values


def total_rows(sums: Sums) -> Iterator[tuple[Cell, ...]]:
    yield "team", "games", *_HEADINGS
    for line in team_lines(sums):
        yield line.team, len(sums.teams[line.team].games), *(line.totals.get(total, 0) for total in _TOTALS)

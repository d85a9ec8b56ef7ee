"""What a kind of list, such as a roster, tells the reader about itself."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from buzzboard.base import words

_COUNTED = "teams|figures|players"
_TOTAL = re.compile(
    r"(?:(?:grand|sub|team|roster|squad|league|opp|opponents?|offen[sc]e|defen[sc]e) ?)?(?:totals?|averages?|avg)"
    rf"(?: (?:[0-9]+|{_COUNTED}|weight|g))*(?: (?:for|of) .+)?|[0-9]+ (?:{_COUNTED})(?: in all| total)?"
)


def is_total(text: str) -> bool:
    """Such as "Team Total", but not "Total Chaos"."""
    return _TOTAL.fullmatch(words(text)) is not None


@dataclass(frozen=True)
class Layout:
    columns: Mapping[str, Sequence[str]]
    """Each column's usual headings as `words`, the likeliest first. `*word` is any heading with that word."""
    required: Sequence[str]
    person: str
    """The column that may come in two, as a first and a last name."""

    def assumed_headings(self, first_row: Sequence[str]) -> Sequence[str]:
        """For a list with no header, if its first row shows what the columns are."""
        return ()

    def objection(self, column: str, values: Sequence[str]) -> str | None:
        """Why these values are not what their heading suggests, if they are not."""
        return None

    def column_of(self, text: str) -> str | None:
        """Where a cell with no heading belongs, if its words leave no doubt."""
        return None

    def is_remark(self, cells: Mapping[str, str]) -> bool:
        """The row is a heading, a total or a note."""
        return False

    def sorted_out(self, cells: dict[str, str]) -> dict[str, str]:
        """The row, with whatever was typed into one cell put in its own columns."""
        return cells

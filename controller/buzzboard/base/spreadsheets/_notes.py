"""The account of how a list was read, so that nothing in it is dropped silently."""

from collections.abc import Sequence
from dataclasses import dataclass

LONGEST_QUOTE = 60
MOST_QUOTED_ROWS = 20


@dataclass(frozen=True, slots=True)
class Note:
    message: str
    passed_over: bool = False
    """It tells of something in the file that was not taken."""


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= LONGEST_QUOTE else f"“{text[:LONGEST_QUOTE]}…”"


def about_rows(lead: str, rows: Sequence[tuple[int, str]], *, passed_over: bool) -> list[Note]:
    """One note that names all these rows, each a number and its words."""
    named = [f"row {number} {text}" for number, text in rows[:MOST_QUOTED_ROWS]]
    if rest := rows[MOST_QUOTED_ROWS:]:
        named.append(f"and {'rows' if len(rest) > 1 else 'row'} {', '.join(str(number) for number, _ in rest)}")
    return [Note(f"{lead}: {'; '.join(named)}.", passed_over)] if rows else []

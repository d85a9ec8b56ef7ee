"""A roster as people type it and as programs export it: which of its columns and rows are figures."""

import re
from collections.abc import Mapping, Sequence

from buzzboard.base import words
from buzzboard.base.spreadsheets import Layout, Note, Row, is_total, read_rows
from buzzboard.inspection.rules._figure import is_position, is_ruled_pose, read_figure, read_number

COLUMNS = {
    "number": (
        *("number", "jersey number", "jersey no", "jersey #", "jersey", "uniform number", "uniform", "player number"),
        *("jersey num", "jersey nbr", "uniform no", "uniform num", "uniform #", "player no", "player num", "player #"),
        *("figure number", "figure no", "figure #", "shirt number", "shirt no", "no", "num", "nr", "nbr", "#"),
    ),
    "position": ("position", "pos", "posn", "positions", "player position", "position abbr", "*position", "*pos"),
    "name": ("name", "player name", "player", "full name", "display name", "player full name", "figure name", "figure"),
    "pose": ("pose", "figure pose", "pose type", "*pose"),
    "base": ("base", "base type"),
    "weight": ("weight", "wt", "wgt", "mass", "grams", "*weight"),
    "height": ("height", "ht", "hgt", "*height"),
    "length": ("length", "len", "*length"),
    "width": ("width", "wd", "*width"),
}
_TYPED_ORDER = ("number", "position", "name", "pose")
_LONGEST_POSITION_WORDS = 3

_GROUP = re.compile(
    r"\b(?:offen[sc]e|offensive|defen[sc]e|defensive|special|teams?|starters|starting|line ?up|reserves?|backups|bench"
    r"|subs|substitutes|spares|extras|practice|squad|injured|active|roster|specialists|secondary|backfield|line|linemen"
    r"|ends|backs|receivers|and|unit)\b"
)
_HUMAN_SIZES = {
    "weight": re.compile(r"(?:[6-9][0-9]|[1-4][0-9]{2})(?:[.,][0-9]+)? ?(?:lbs?|pounds|kg)?\.?"),
    "height": re.compile(
        r"""[4-7][ ]?(?:[-'\u2019\u2032]|ft|feet).*  # 6-2
        |[5-7][.,][0-9]+
        |(?:[67][0-9]|8[0-4])(?:[.,][0-9]+)?[ ]?(?:in|inches|")?
        |(?:1[5-9]|2[01])[0-9](?:[.,][0-9]+)?[ ]?(?:cm)?
        |[12][.,][0-9]+[ ]?m
        |.*(?:may|jun|jul).*|[0-9]{4}-[0-9]{2}-[0-9]{2}.*  # What a spreadsheet makes of 6-2.
        """,
        re.VERBOSE,
    ),
}


class _RosterLayout(Layout):
    def assumed_headings(self, first_row: Sequence[str]) -> Sequence[str]:
        cells = [cell for cell in first_row if cell]
        if len(cells) == 1:
            return _TYPED_ORDER if first_row[0] and "position" in _typed_line(cells[0]) else ()
        headings = [""] * len(first_row)
        for name, fits in (("number", read_number), ("position", is_position)):
            index = next((n for n, cell in enumerate(first_row) if fits(cell)), None)
            if index is None:
                return ()
            headings[index] = name
        others = iter(("name", "pose"))
        return [*(heading or next(others, "") for heading in headings), *others]

    def objection(self, column: str, values: Sequence[str]) -> str | None:
        """One such value among figures' sizes is a slip, and stays a problem."""
        human = _HUMAN_SIZES.get(column)
        sizes = [value.lower() for value in values if re.search("[1-9]", value)]
        if human and 2 * sum(bool(human.fullmatch(size)) for size in sizes) > len(sizes):
            return f"it holds the {column}s of people, not of figures"
        return None

    def column_of(self, text: str) -> str | None:
        return "pose" if is_ruled_pose(text) else None

    def is_remark(self, cells: Mapping[str, str]) -> bool:
        if any(map(is_total, cells.values())):
            return not read_figure(cells).positions
        if len(cells) > 1:
            return False
        ((column, text),) = cells.items()
        if column == "position" and is_position(text):
            return words(text) in ("defense", "defence")
        # A number or a name by itself is a figure with something missing.
        is_prose = column != "name" and len(text) > 3 and re.search(r"[^\W\d]{3}", text) is not None
        return _names_a_group(text) or (is_prose and not _typed_line(text))

    def sorted_out(self, cells: dict[str, str]) -> dict[str, str]:
        if len(cells) == 1 and (typed := _typed_line(*cells.values())):
            return typed
        last_part = re.fullmatch(r"(.+?) ?[,;(] ?([^,;()]+)\)?", cells.get("name", ""))
        if last_part and "pose" not in cells and is_ruled_pose(last_part[2]):
            return cells | {"name": last_part[1], "pose": last_part[2]}
        return cells


def read_roster(data: bytes) -> tuple[list[Row], list[Note]]:
    return read_rows(data, _RosterLayout(COLUMNS, required=("number", "position"), person="name"))


def _names_a_group(text: str) -> bool:
    """Such as "Special Teams" or "Wide Receivers"."""
    name = words(text)
    is_plural_position = len(name) > 2 and name.endswith("s") and is_position(name[:-1])
    return is_plural_position or (bool(name) and not _GROUP.sub("", name).strip())


def _typed_line(text: str) -> dict[str, str]:
    """The cells of a figure that was typed as "14 WR Example", or none if the text is no such line."""
    parts = [part for part in re.split(r"[\s,;|]+", text) if words(part) not in ("", "#")]
    if len(parts) < 2 or is_position(text) or read_number(text):
        return {}
    opens_like_a_figure = read_number(parts[0].rstrip(".:")) or (parts[0].isupper() and is_position(parts[0]))
    cells = {}
    if number := next((part for part in parts if read_number(part.rstrip(".:"))), None):
        parts.remove(number)
        cells["number"] = number.rstrip(".:")
    spans = [slice(at, at + n) for at in range(len(parts)) for n in range(_LONGEST_POSITION_WORDS, 0, -1)]
    if span := next((span for span in spans if is_position(" ".join(parts[span]))), None):
        cells["position"] = " ".join(parts[span])
        del parts[span]
    if not opens_like_a_figure and len(cells) < 2:
        return {}
    # The pose is the shortest ending that names one.
    pose_at = next((at for at in reversed(range(len(parts))) if is_ruled_pose(" ".join(parts[at:]))), len(parts))
    rest = {"name": " ".join(parts[:pose_at]), "pose": " ".join(parts[pose_at:])}
    return cells | {name: words_given for name, words_given in rest.items() if words_given}

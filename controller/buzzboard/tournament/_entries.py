"""A list of teams, from a spreadsheet."""

import re

from buzzboard.common import Malformed, name_key, validate, words
from buzzboard.spreadsheets import read_rows
from buzzboard.tournament._commands import Entrant

_COLUMNS = {
    "team": ("team", "team name", "teams", "club", "name"),
    "coach": ("coach", "coach name", "owner", "player", "manager"),
    "short_name": ("short name", "short", "abbreviation", "abbr"),
    "colour": ("colour", "color", "team colour", "team color"),
}
_COLOURS = {
    **{"red": "#c81e1e", "orange": "#c2410c", "yellow": "#facc15", "gold": "#d4a017", "green": "#15803d"},
    **{"blue": "#1d4ed8", "navy": "#0b2a6b", "purple": "#6d28d9", "black": "#000000", "white": "#ffffff"},
    **{"grey": "#6b7280", "gray": "#6b7280", "silver": "#c0c0c0", "brown": "#78350f", "maroon": "#7f1d1d"},
}


def read_teams(data: bytes) -> list[Entrant]:
    """Every problem is named at once, by row."""
    teams: list[Entrant] = []
    rows: dict[str, int] = {}
    problems: list[tuple[int, Malformed]] = []
    for row in read_rows(data, _COLUMNS, ["team"]):
        name, colour = row.cells.get("team", ""), row.cells.get("colour")
        if re.fullmatch(r"(?:grand )?totals?(?: [0-9]+)?(?: teams)?", words(name)):
            continue
        try:
            if not name:
                raise Malformed("the team's name is missing")
            if rows.setdefault(name_key(name), row.number) != row.number:
                twice = f"{name} is also on row {rows[name_key(name)]}"
                raise Malformed(twice, plain=f"{twice}.")
            if row.spilled:
                raise Malformed("it has more cells than the header. Put a name with a comma in quotes")
            given = {field: row.cells.get(field) for field in ("coach", "short_name")}
            teams.append(validate(Entrant, {"name": name, "colour": _colour(colour), **given}))
        except Malformed as error:
            problems.append((row.number, error))
    if problems:
        raise Malformed(
            " ".join(f"Row {number}: {problem}." for number, problem in problems),
            plain=" ".join(f"Row {number}: {problem.plain}" for number, problem in problems),
        )
    if not teams:
        raise Malformed("the list has no teams")
    return teams


def _colour(text: str | None) -> str | None:
    if text is None or words(text) in ("", "n a", "none"):
        return None
    if match := re.fullmatch(r"#?([0-9a-f]{6})", _COLOURS.get(words(text), text.lower())):
        return f"#{match[1]}"
    raise Malformed(f"'{text}' is not a colour: write it like #1d4ed8, or as one of {', '.join(_COLOURS)}")

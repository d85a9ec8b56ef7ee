"""A list of teams, from a spreadsheet."""

import re
from collections.abc import Mapping, Sequence

from colorzero.tables import NAMED_COLORS

from buzzboard.base import Malformed, name_key, validate, words
from buzzboard.base.spreadsheets import Layout, Note, Row, is_total, quoted, read_rows
from buzzboard.league.rules._commands import Entrant

_TEAM_SHADES = {
    **{"red": "#c81e1e", "orange": "#c2410c", "yellow": "#facc15", "gold": "#d4a017", "green": "#15803d"},
    **{"blue": "#1d4ed8", "navy": "#0b2a6b", "navyblue": "#0b2a6b", "purple": "#6d28d9", "grey": "#6b7280"},
    **{"gray": "#6b7280", "brown": "#78350f", "maroon": "#7f1d1d", "burgundy": "#800020", "scarlet": "#d21f1b"},
    **{"cardinal": "#97233f", "pewter": "#696a6c", "charcoal": "#36454f", "cream": "#fffdd0", "copper": "#b87333"},
}
_NAMED: dict[str, str] = {**NAMED_COLORS, **_TEAM_SHADES}
"""The web's names, in the shades that teams wear where those differ."""


def colours_named(text: str) -> list[str]:
    """Each part of a text such as "Red/Pewter"."""
    return [part.strip() for part in re.split(r"(?i)[/,;&+]| and | with | - ", text) if words(part)]


def read_colour(text: str) -> str | None:
    """An unknown shade, such as "Honolulu blue", goes by its last word."""
    if code := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", text.lower()):
        return "#" + (code[1] or "".join(2 * digit for digit in code[2]))
    name = words(text).split()
    return next(filter(None, (_NAMED.get("".join(name[start:])) for start in range(len(name)))), None)


_COLUMNS = {
    "team": ("team", "team name", "teams", "club", "club name", "team full name", "franchise", "name", "full name"),
    "coach": ("coach", "coach name", "head coach", "owner", "player", "manager"),
    "short_name": ("short name", "short", "abbreviation", "abbr", "team short name", "*abbreviation", "*abbr"),
    "colour": (
        *("colour", "color", "team colour", "team color", "main colour", "main color", "team main colour"),
        *("team main color", "primary colour", "primary color", "*colour", "*color", "*colours", "*colors"),
    ),
}
_GROUP = re.compile(
    r"(?:division|conference|group|pool) (?:[a-z]|[0-9]+)"
    r"|(?:north|south|east|west|central|american|national)(?:ern)? (?:division|conference)"
    r"|[an]fc(?: (?:north|south|east|west|central))?"
)


class _TeamsLayout(Layout):
    def is_remark(self, cells: Mapping[str, str]) -> bool:
        name = cells.get("team") or next(iter(cells.values()))
        return is_total(name) or (len(cells) == 1 and _GROUP.fullmatch(words(name)) is not None)


def read_teams(data: bytes) -> tuple[list[Entrant], list[Note]]:
    return _read(data, _COLUMNS)


def read_season_teams(data: bytes) -> tuple[list[Entrant], list[Note]]:
    return _read(data, {**_COLUMNS, "division": ("division", "div", "group", "pool", "conference")})


def _read(data: bytes, columns: Mapping[str, Sequence[str]]) -> tuple[list[Entrant], list[Note]]:
    """Every problem is named at once, by row. A colour is never one."""
    rows, notes = read_rows(data, _TeamsLayout(columns, required=["team"], person="coach"))
    teams: list[Entrant] = []
    entered: dict[str, Row] = {}
    problems: list[tuple[str, Malformed]] = []
    for row in rows:
        name = row.cells.get("team", "")
        colour, colour_notes = _colour(row)
        notes += colour_notes
        try:
            if not name:
                raise Malformed("the team's name is missing")
            if (first := entered.setdefault(name_key(name), row)) is not row:
                twice = f"{name} is also on row {first.place}"
                raise Malformed(twice, plain=f"{twice}.")
            if row.spilled:
                raise Malformed("it has more cells than the header. Put a name with a comma in quotes")
            given = {field: row.cells.get(field) for field in ("coach", "short_name", "division")}
            teams.append(validate(Entrant, {"name": name, "colour": colour, **given}))
        except Malformed as error:
            problems.append((row.place, error))
    if problems:
        raise Malformed(
            " ".join(f"Row {place}: {problem}." for place, problem in problems),
            plain=" ".join(f"Row {place}: {problem.plain}" for place, problem in problems),
        )
    if not teams:
        raise Malformed("the list has no teams")
    return teams, notes


def _colour(row: Row) -> tuple[str | None, list[Note]]:
    """The first that is known of those the row gives, with a note of any other."""
    text = row.cells.get("colour", "")
    if words(text) in ("", "n a", "none"):
        return None, []
    named = colours_named(text)
    for part in named:
        if colour := read_colour(part):
            note = Note(f"Row {row.place}: of {quoted(text)}, the team gets {quoted(part)}.", passed_over=True)
            return colour, [note] if len(named) > 1 else []
    return None, [
        Note(f"Row {row.place}: {quoted(text)} is not a known colour, so the team has none.", passed_over=True)
    ]

"""A list of teams, as people type it and as forms and spreadsheets export it."""

import re
from collections.abc import Mapping, Sequence

from colorzero.tables import NAMED_COLORS

from buzzboard.base import Malformed, name_key, validate, words
from buzzboard.base.spreadsheets import FIRST_AND_LAST_NAME, Layout, Note, Row, formula_fix, is_total, quoted, read_rows
from buzzboard.league.rules._commands import Entrant

_COLORS: dict[str, str] = NAMED_COLORS | {
    **{"red": "#c81e1e", "orange": "#c2410c", "yellow": "#facc15", "gold": "#d4a017", "green": "#15803d"},
    **{"blue": "#1d4ed8", "navy": "#0b2a6b", "navyblue": "#0b2a6b", "purple": "#6d28d9", "grey": "#6b7280"},
    **{"gray": "#6b7280", "brown": "#78350f", "maroon": "#7f1d1d", "burgundy": "#800020", "scarlet": "#d21f1b"},
    **{"cardinal": "#97233f", "pewter": "#696a6c", "charcoal": "#36454f", "cream": "#fffdd0", "copper": "#b87333"},
}
"""The web's color names, in the shades that teams wear where those differ."""
_CITY = "(team |home )?(city|location|town|school|market)"
_MASCOT = "(team )?(nickname|mascot)"
_COLUMNS = {
    "team": "team( full)? names?|name team, teams?, (club|franchise|squad)( name)?, "
    f"*team name|team (are|do|will|would) you, {_CITY} & {_MASCOT}, (full )?name, {_MASCOT}",
    "city": _CITY,
    "coach": "(head |team )?coach( name)?|name coach, (team )?(owner|player|manager)( name)?, "
    f"(your )?(full )?name, {FIRST_AND_LAST_NAME}",
    "short_name": f"(team )?short( name)?, *short name|abbreviation|abbr(ev)?, {_MASCOT}",
    "colour": "(team )?colou?r, *(main|primary) colou?r, *colou?rs?",
}
_DIVISION = {"division": "division|div, group|pool|conference, *division"}
_GROUP = re.compile(
    r"(?:division|conference|group|pool) (?:[a-z]|[0-9]+)"
    r"|(?:north|south|east|west|central|american|national)(?:ern)? (?:division|conference)"
    r"|[an]fc(?: (?:north|south|east|west|central))?"
)
_NOT_A_NAME = re.compile(r"[\W0-9]+(?:[AP]M\b.*)?|[^\s@]+@\S+")
"""A seed, a time or an email address."""
_BULLET = re.compile(r"^(?:[0-9]+[.)]|[•*-]) ")


class _TeamsLayout(Layout):
    required = ("team",)

    def __init__(self, columns: Mapping[str, str]) -> None:
        self.columns = columns

    def guess_headings(self, columns: Sequence[Sequence[str]]) -> Sequence[str]:
        headings: list[str] = []
        for cells in columns:
            if all(map(_NOT_A_NAME.fullmatch, cells)) or cells[0][0] in "<{":  # Or the file is HTML or JSON.
                heading = ""
            elif "team" not in headings:
                heading = "team"
            elif 2 * sum(cell[0] == "#" or name_key(cell.split("/")[0]) in _COLORS for cell in cells) > len(cells):
                heading = "color"
            else:
                heading = "short name" if all(re.fullmatch("[A-Z]{2,4}", cell) for cell in cells) else "coach"
            headings.append("" if heading in headings else heading)
        return headings

    def reason_to_skip(self, column: str, rows: Sequence[Mapping[str, str]]) -> str | None:
        """A city to the right of the team is where its coach lives, unless only the city tells two teams apart."""
        rows = [row for row in rows if "city" in row and "team" in row]
        is_right_of_team = rows and list(rows[0]).index("city") > list(rows[0]).index("team")
        if column == "city" and is_right_of_team and len({name_key(row["team"]) for row in rows}) == len(rows):
            return "to make it part of each name, put it to the left of the team"
        return None

    def is_remark(self, cells: Mapping[str, str]) -> bool:
        name = cells.get("team") or next(iter(cells.values()))
        return is_total(name) or (len(cells) == 1 and _GROUP.fullmatch(words(name)) is not None)


def read_teams(data: bytes, *, divisions: bool = False) -> tuple[list[Entrant], list[Note]]:
    """If any team's name cannot be read, the list is refused, and the error names every such row."""
    rows, notes = read_rows(data, _TeamsLayout(_COLUMNS | _DIVISION if divisions else _COLUMNS))
    has_bullets = sum(bool(_BULLET.match(row.cells.get("team", ""))) for row in rows) > max(1, len(rows) / 2)
    teams: list[Entrant] = []
    entered: dict[str, Row] = {}
    problems: list[tuple[str, Malformed]] = []
    for row in rows:
        name, city = row.cells.get("team", ""), row.cells.get("city", "")
        try:
            if (fix := formula_fix(name) or formula_fix(city)) or not name:
                raise Malformed(f"the name {quoted(city, name)} cannot be read: {fix}" if name else "it has no name")
            name = _BULLET.sub("", name) if has_bullets else name
            if city and f" {words(city)} " not in f" {words(name)} ":
                name = f"{city} {name}"
            if (first := entered.setdefault(name_key(name), row)) is not row:
                twice = f"{name} is also on row {first.place}"
                raise Malformed(twice, plain=f"{twice}.")
            if row.spilled:
                raise Malformed("it has more cells than the header. Put a name with a comma in quotes")
            teams.append(validate(Entrant, {"name": name, **_optional_fields(row, notes)}))
        except Malformed as error:
            problems.append((row.place, error))
    if problems:
        raise Malformed(
            " ".join(f"Row {place}: {problem}." for place, problem in problems),
            plain=" ".join(f"Row {place}: {problem.plain}" for place, problem in problems),
        )
    if not teams:
        raise Malformed("the list has no teams")
    coach_is_guessed = any(note.code == "no_header" for note in notes) and any(team.coach for team in teams)
    if coach_is_guessed or any(len(row.cells) == 1 and "," in row.cells["team"] for row in rows):
        notes.append(Note("one_team_a_line", "Each line was read as one team. Put every team on a line of its own."))
    return teams, notes


def _optional_fields(row: Row, notes: list[Note]) -> dict[str, str]:
    """The row's cells that can be used. Each of the others adds to `notes`."""
    fields = {}
    for field, text in row.cells.items():
        if field in ("team", "city") or text.lower() in ("-", "n/a", "none"):
            continue
        try:
            if fix := formula_fix(text):
                raise Malformed(fix)
            value = _read_color(text, row, notes) if field == "colour" else text
            validate(Entrant, {"name": "any", field: value})
            fields[field] = value
        except Malformed as error:
            why = error.message.replace(f"'{field}'", f"a {words(field)}")
            notes.append(Note("bad_cell", f"Row {row.place}: {quoted(text)} is passed over: {why}.", passed_over=True))
    return fields


def _read_color(text: str, row: Row, notes: list[Note]) -> str:
    """The first known color in a text such as "Red/Pewter". An unknown shade, such as "Honolulu blue", is blue."""
    parts = [part.strip() for part in re.split(r"(?i)[/,;&+]| and | with | - ", text) if words(part)]
    for part in parts:
        name = words(part).split()
        color = next(filter(None, (_COLORS.get("".join(name[start:])) for start in range(len(name)))), None)
        if code := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", part.lower()):
            color = "#" + (code[1] or "".join(2 * digit for digit in code[2]))
        if color and len(parts) > 1:
            notes.append(Note("one_color", f"Row {row.place}: of {quoted(text)}, the team gets {quoted(part)}.", True))
        if color:
            return color
    raise Malformed("it is not a known color")

"""All that is saved of a team."""

from dataclasses import dataclass, replace

from buzzboard.common import StoredType, name_key
from buzzboard.spreadsheets import Row
from buzzboard.teams._commands import SaveTeam


@dataclass(frozen=True, slots=True)
class Team:
    name: str
    short_name: str | None = None
    coach: str | None = None
    colour: str | None = None
    logo: str | None = None
    rows: tuple[Row, ...] = ()
    former_names: tuple[str, ...] = ()
    """Inspections under these are its own too."""
    removed: bool = False

    def saved(self, command: SaveTeam) -> "Team":
        given = command.model_fields_set
        details = {name: getattr(command, name) for name in ("short_name", "coach", "colour", "logo") if name in given}
        former = dict.fromkeys(it for it in (*self.former_names, self.name) if name_key(it) != name_key(command.name))
        rows = tuple(row.row() for row in command.rows) if "rows" in given else self.rows
        return replace(self, name=command.name, rows=rows, former_names=tuple(former), removed=False, **details)


STORED = StoredType(Team)

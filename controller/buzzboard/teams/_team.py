"""All that is saved of a team."""

from dataclasses import dataclass, replace
from typing import Any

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
    roster_of: str | None = None
    """The inspection whose roster it had when it was saved with none of its own, and so still has."""

    def saved(self, command: SaveTeam, roster_of: str | None) -> "Team":
        given = command.model_fields_set
        details: dict[str, Any] = command.model_dump(include=given & {"short_name", "coach", "colour", "logo"})
        former = dict.fromkeys(it for it in (*self.former_names, self.name) if name_key(it) != name_key(command.name))
        if "rows" in given:
            details["rows"], roster_of = tuple(row.row() for row in command.rows), None
        return replace(
            self, name=command.name, roster_of=roster_of, former_names=tuple(former), removed=False, **details
        )


STORED = StoredType(Team)

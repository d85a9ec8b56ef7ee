"""A saved team and its commands, with no I/O. Teams' names are matched by `name_key`, ignoring case."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import Field

from buzzboard.base import LogoId, Model, Name, RecordCommand, ShortName, StoredType, by_type, name_key
from buzzboard.base.spreadsheets import Row
from buzzboard.inspection.rules import MAX_FIGURES, RosterRow
from buzzboard.sports import Color


class TeamCommand(RecordCommand):
    """`if_revision` is that of the team in question, and 0 for one that has never been saved."""

    name: Name

    def is_meant_for(self, record_id: str | None, revision: int) -> bool:
        return True  # The planner checks the named team's revision, not the open record's.


class TeamDetails(Model):
    name: Name
    short_name: ShortName | None = None
    coach: Name | None = None
    colour: Color | None = None
    logo: LogoId | None = None
    rows: tuple[RosterRow, ...] = Field(default=(), max_length=MAX_FIGURES)
    """The roster, as `POST /api/rosters/read` returns it."""


class SaveTeam(TeamCommand, TeamDetails):
    """Save a team. What is not given stays, and null clears it."""

    type: Literal["save_team"]
    was: Name | None = None
    """The old name, to rename the team."""


class RemoveTeam(TeamCommand):
    """Take a team off the list. Its games and inspections stay."""

    type: Literal["remove_team"]


COMMANDS: dict[str, type[TeamCommand]] = by_type([SaveTeam, RemoveTeam])


@dataclass(frozen=True, slots=True)
class Team:
    name: str
    short_name: str | None = None
    coach: str | None = None
    colour: str | None = None
    logo: str | None = None
    rows: tuple[Row, ...] = ()
    former_names: tuple[str, ...] = ()
    """Inspections made under these names belong to this team too."""
    removed: bool = False
    roster_of: str | None = None
    """The id of the inspection whose roster the team still uses, if it was saved without giving `rows`."""

    def saved(self, command: SaveTeam, roster_of: str | None) -> "Team":
        given = command.model_fields_set
        details: dict[str, Any] = command.model_dump(
            include=given & set(TeamDetails.model_fields), exclude={"name", "rows"}
        )
        former = dict.fromkeys(it for it in (*self.former_names, self.name) if name_key(it) != name_key(command.name))
        if "rows" in given:
            details["rows"], roster_of = tuple(row.row() for row in command.rows), None
        return replace(
            self, name=command.name, roster_of=roster_of, former_names=tuple(former), removed=False, **details
        )


STORED = StoredType(Team)

"""A saved team and its commands. A team is known by its name, however that is spelled. Pure."""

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
        return True  # Which team was saved last has no bearing. The planner looks at the right one.


class TeamDetails(Model):
    name: Name
    short_name: ShortName | None = None
    coach: Name | None = None
    colour: Color | None = None
    logo: LogoId | None = None
    rows: tuple[RosterRow, ...] = Field(default=(), max_length=MAX_FIGURES)
    """As `POST /api/rosters/read` gives them."""


class SaveTeam(TeamCommand, TeamDetails):
    """Save a team. What is not given stays, and null clears it."""

    type: Literal["save_team"]
    was: Name | None = None
    """Its name until now, to rename it."""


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
    """Inspections under these are its own too."""
    removed: bool = False
    roster_of: str | None = None
    """The inspection whose roster it had when it was saved with none of its own, and so still has."""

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

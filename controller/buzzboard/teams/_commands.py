"""The commands for saved teams. A team is known by its name, however that is spelt."""

from typing import Literal

from pydantic import Field

from buzzboard.common import Delivered, LogoId, Model, Name, ShortName, by_type
from buzzboard.inspection import MAX_FIGURES, RosterRow
from buzzboard.sport import Colour


class TeamCommand(Delivered):
    """`if_revision` is that of the team in question, and 0 for one that has never been saved."""

    name: Name

    def is_meant_for(self, record_id: str | None, revision: int) -> bool:
        return True  # Which team was saved last has no bearing. The planner looks at the right one.


class TeamDetails(Model):
    name: Name
    short_name: ShortName | None = None
    coach: Name | None = None
    colour: Colour | None = None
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

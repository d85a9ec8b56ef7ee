"""The desk's commands. A team is given by its name, and a match by its `key`."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from buzzboard.common import Delivered, Explanation, Identifier, Json, Model, Name, ShortName, by_type
from buzzboard.sport import Colour, Side

MAX_TEAMS = 128
Score = Annotated[int, Field(strict=True, ge=0, le=999)]
Teams = Annotated[
    tuple[Name, Name] | None, Field(description="Refuse unless these are the match's home and away teams.")
]


class DeskCommand(Delivered):
    """The revision counts only the desk's own commands."""


class Entrant(Model):
    name: Name
    coach: Name | None = None
    colour: Colour | None = None
    short_name: ShortName | None = None


class NewTournament(DeskCommand):
    """Begin a tournament. The one before stays in the journal."""

    type: Literal["new_tournament"]
    name: Name
    ruleset: Name | None = None
    keep_inspections: StrictBool = False
    """Count the inspections that were finished during the tournament before."""


class AddTeams(DeskCommand):
    """Enter teams. `POST /api/teams/read` turns a file into `teams`."""

    type: Literal["add_teams"]
    teams: tuple[Entrant, ...] = Field(min_length=1, max_length=MAX_TEAMS)
    notes: tuple[Json, ...] = Field(default=(), exclude=True)
    """Ignored, so that the whole answer of `POST /api/teams/read` may be sent."""


class DropTeam(DeskCommand):
    """`remove_team` at check-in, or `withdraw` it later, which forfeits its remaining games."""

    type: Literal["remove_team", "withdraw"]
    team: Name


class Waive(DeskCommand):
    """Let a team play without having passed inspection."""

    type: Literal["waive"]
    team: Name
    reason: Explanation


class StartSeeding(DeskCommand):
    """Draw the lots and the seeding games. With 0 rounds there are none."""

    type: Literal["start_seeding"]
    rounds: StrictInt


class SetSeeds(DeskCommand):
    """Order the teams by hand. An empty list goes back to the standings."""

    type: Literal["set_seeds"]
    teams: tuple[Name, ...] = Field(max_length=MAX_TEAMS)


class StartBracket(DeskCommand):
    """Draw the bracket from the seeds."""

    type: Literal["start_bracket"]
    third_place: StrictBool = False


class Redraw(DeskCommand):
    """Take back the bracket, or else the seeding games, once none of them has a game or a result."""

    type: Literal["redraw"]


class Send(DeskCommand):
    """Offer a match to this table or, with none, to the next that is free."""

    type: Literal["send"]
    match: Identifier
    table: Identifier | None = None


class Rule(DeskCommand):
    """`hold` a match back, `void` its game or result to play it again, or `keep` one in question or dispute."""

    type: Literal["hold", "void", "keep"]
    match: Identifier


class TypeResult(DeskCommand):
    """A result kept on paper. A level score needs its `winner`."""

    type: Literal["result"]
    match: Identifier
    home_score: Score
    away_score: Score
    winner: Side | None = None
    teams: Teams = None


class Forfeit(DeskCommand):
    """This side forfeits the match."""

    type: Literal["forfeit"]
    match: Identifier
    side: Side
    teams: Teams = None


class UseTable(DeskCommand):
    """Whether a table is offered games."""

    type: Literal["use_table"]
    table: Identifier
    use: StrictBool


class UndoDesk(DeskCommand):
    """Take back the desk's last command. What the tables have reported since is kept."""

    type: Literal["undo"]


COMMANDS: dict[str, type[DeskCommand]] = by_type(
    [
        *(NewTournament, AddTeams, DropTeam, Waive, StartSeeding, SetSeeds, StartBracket, Redraw),
        *(Send, Rule, TypeResult, Forfeit, UseTable, UndoDesk),
    ]
)

"""The commands that every sport shares."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StringConstraints

from buzzboard.base import (
    Explanation,
    ExportedBy,
    Identifier,
    Json,
    LogoId,
    Model,
    Name,
    RecordCommand,
    ShortName,
    jersey,
)


@dataclass(frozen=True, slots=True)
class Member:
    number: str
    name: str | None = None
    position: str | None = None


@dataclass(frozen=True, slots=True)
class Squad:
    name: str
    colour: str | None = None
    roster: tuple[Member, ...] = ()
    short_name: str | None = None
    logo: str | None = None


def with_short_names_and_logos(document: Json) -> Json:
    """The upgrade of a game's state from before a squad had these."""
    for side in ("home", "away"):
        document["setup"][side] |= {"short_name": None, "logo": None}
    return document


Jersey = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,3}$"), AfterValidator(jersey)]
Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
CLOCK_FIELD = "clock"
"""The field of a command that holds a `ClockReading`."""
T = TypeVar("T")


class Side(StrEnum):
    HOME = "home"
    AWAY = "away"

    @property
    def other(self) -> "Side":
        return Side.AWAY if self is Side.HOME else Side.HOME


class ClockReading(Model):
    """The game clock at one moment."""

    seconds_left: Annotated[int, Field(strict=True, ge=0, le=6000)]
    """In the period, rounded up, so that 0 means that the time has run out."""
    running: StrictBool | None = None
    """If it is not given, the clock is as the last command left it."""
    period: Annotated[int, Field(strict=True, ge=1, le=99)] | None = None
    """Which period's time this is. If it is not given, the present one's."""


class Command(RecordCommand):
    if_game_id: str | None = None
    """Refuse the command unless this is still the game on the table."""
    override: Explanation | None = None
    """The referee's reason for passing over a league restriction."""
    clock: ClockReading | None = None
    """In a timed game, the game clock when this was entered. A table fills it in, unless it is given."""

    def is_meant_for(self, record_id: str | None, revision: int) -> bool:
        return self.if_game_id in (None, record_id) and super().is_meant_for(record_id, revision)


class Player(Model):
    number: Jersey
    name: Name | None = None
    position: Name | None = None

    def member(self) -> Member:
        return Member(self.number, self.name, self.position)


class TeamSheet(Model):
    name: Name
    colour: Colour | None = None
    roster: tuple[Player, ...] = Field(default=(), max_length=200)
    short_name: ShortName | None = None
    """For where the name has no room. With none, it is the part of the name that tells the teams apart."""
    logo: LogoId | None = None
    """As `POST /api/logos` gives it."""

    def squad(self) -> Squad:
        roster = tuple(player.member() for player in self.roster)
        return Squad(self.name, self.colour, roster, self.short_name, self.logo)


class NewGame(Command):
    """Start a game. An unfinished one stays in the journal."""

    type: Literal["new_game"]
    sport: str = "football"
    home: TeamSheet
    away: TeamSheet
    ruleset: Name | None = None
    """The name of one of the table's rulesets."""
    rules: Json | None = None
    """Overrides of that ruleset, shaped like a ruleset file."""
    clocks: StrictBool = False
    match_id: Identifier | None = None
    """The tournament match that this game plays."""
    exported_by: ExportedBy | None = None
    """Given by a replay file."""


class Undo(Command):
    """Take back the last accepted command of this game."""

    type: Literal["undo"]


class Redo(Command):
    """Put back what the last `undo` took back, until another command is entered."""

    type: Literal["redo"]


class Amend(Command):
    """Replace the command whose events include `seq`, and enter the later ones again."""

    type: Literal["amend"]
    seq: StrictInt
    replacement: Json | None = Field(alias="with")
    """A command of this game's sport. Null strikes the old one out. Of a `new_game`, only the teams can change."""
    leave_out: StrictBool = False
    """Leave out each later command that no longer fits, instead of refusing, and each that changes hands."""


class PutAway(Command):
    """Clear the table, for practice runs. The game stays in the journal, and can be reopened."""

    type: Literal["put_away"]


class Reopen(Command):
    """Put a past game back on the table, as it was left."""

    type: Literal["reopen"]
    game_id: Identifier


class Correction(Command):
    """A sport adds the fields that can be set right, each None unless it is given."""

    type: Literal["correct"]
    reason: Explanation

    def given(self) -> dict[str, object]:
        return self.model_dump(exclude_none=True, exclude=set(Correction.model_fields))

    def text(self, name_of: Callable[[Side], str], **phrases: str) -> str:
        """`phrases` are a sport's own words for some of its fields. An empty one is left out."""
        said = (phrases.get(field, _phrase(field, value, name_of)) for field, value in self.given().items())
        changes = ", ".join(filter(None, said))
        return f"Correction ({self.reason}): {changes}." if changes else f"Correction ({self.reason})."


def _phrase(field: str, value: object, name_of: Callable[[Side], str]) -> str:
    """Such as "Bears score 7", or "winner Lions"."""
    first, *rest = field.split("_")
    subject = " ".join([name_of(Side(first)) if first in list(Side) else first, *rest])
    if isinstance(value, Side):
        return f"{name_of(value)} have the ball" if field == "possession" else f"{subject} {name_of(value)}"
    if isinstance(value, bool):
        return subject if value else f"no {subject}"
    return f"{subject} {str(value).replace('_', ' ')}"


def setting(title: str, text: str, *, when: Json | None = None, labels: Json | None = None, **limits: Any) -> Any:
    """`when` gives other keys, dotted from the sport's section, each with the values under which this one matters.

    `labels` has the words for each choice.
    """
    extra: Json = {name: value for name, value in (("when", when), ("labels", labels)) if value}
    return Field(title=title, description=text, json_schema_extra=extra or None, **limits)


def given_or(given: T | None, otherwise: T) -> T:
    """Unlike `or`, this keeps a given 0 or False."""
    return otherwise if given is None else given

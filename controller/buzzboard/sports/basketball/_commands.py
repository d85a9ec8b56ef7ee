"""Basketball's commands. A `player` is a name, or a position for whoever is playing it."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, StrictInt, model_validator

from buzzboard.base import Model, Name, by_type
from buzzboard.sports import Command, Correction, NewGame, Side
from buzzboard.sports.basketball._chart import Grade, Position


def _card_number(value: object) -> object:
    if isinstance(value, str) and value.isascii() and value.isdigit() and len(value) <= 3:
        return 100 if value == "00" else int(value)
    return value


Roll = Annotated[int, Field(strict=True, ge=1, le=100), BeforeValidator(_card_number, int | str)]
Rating = Annotated[int, Field(strict=True, ge=-99, le=999)]


class Purpose(StrEnum):
    ACTION = "action"
    FOUL_NUMBER = "foul_number"
    Z_RESULT = "z_result"
    RPG = "rpg"
    AFTER_TIMEOUT = "after_timeout"
    FREE_THROW = "free_throw"


class Spend(StrEnum):
    FOUL_TO_STEAL = "foul_to_steal"
    STEAL_TO_FOUL = "steal_to_foul"
    REBOUND = "rebound"
    IGNORE_FOUL = "ignore_foul"
    IGNORE_REST = "ignore_rest"


class Ratings(Model):
    """The numbers on a player's card. All are optional."""

    fg: Rating | None = None
    attempts: Rating | None = None
    defense: Rating | None = None
    offensive_rebounds: Rating | None = None
    defensive_rebounds: Rating | None = None
    blocks: Rating | None = None
    assists: Rating | None = None
    steals: Rating | None = None
    threes: Rating | None = None


class NewBasketballGame(NewGame):
    home_court: Annotated[int, Field(strict=True, ge=0, le=99)] = 0


class Card(Command):
    """Turn cards. The rules say from which deck."""

    type: Literal["card"]
    count: Annotated[int, Field(strict=True, ge=1, le=999)] = 1
    purpose: Purpose = Purpose.ACTION


class TimeCard(Command):
    """A time card has turned up: set the count to the `cards` that come before it."""

    type: Literal["time_card"]
    cards: StrictInt


class Advance(Command):
    """Advance the ball, which turns a card. An assist chance on the last advance allows one more."""

    type: Literal["advance"]
    assist_chance: StrictBool = False


class Plain(Command):
    """A 24-second `violation`, a Rest Period card, or the end of a period whose cards have run out."""

    type: Literal["violation", "rest_period", "end_period"]


class ByTeam(Command):
    """`team` has a new `possession`, or calls a `timeout`."""

    type: Literal["possession", "timeout"]
    team: Side


class Basket(Command):
    """Two or three points. The other team then has the ball."""

    type: Literal["basket"]
    team: Side
    points: Annotated[int, Field(strict=True, ge=2, le=3)] = 2
    player: Name | None = None
    assist: Name | None = None


class FreeThrow(Command):
    """One free throw, which draws a dead-ball card."""

    type: Literal["free_throw"]
    team: Side
    made: StrictBool
    player: Name | None = None


class Foul(Command):
    """A foul by `team`."""

    type: Literal["foul"]
    team: Side
    player: Name | None = None
    deliberate: StrictBool = False


class Shot(Command):
    """Work out a forced or an assisted shot. A number given here overrides the one on the player's card."""

    type: Literal["shot"]
    kind: Literal["forced", "assisted"]
    team: Side
    player: Name
    pass_number: Rating | None = None
    fg: Rating | None = None
    attempts: Rating | None = None
    blocks: Rating | None = None


class FastBreak(Command):
    """A fast break by `team`, with the next card's Foul # as `roll`, or `draw`. Grades given here are kept."""

    type: Literal["fast_break"]
    team: Side
    roll: Roll
    originator: Name | None = None
    offense: Grade | None = None
    defense: Grade | None = None


class RandomPlayer(Command):
    """An RPG pick by a card's number, or `draw`. It finishes a fast break that is waiting for one."""

    type: Literal["rpg"]
    roll: Roll


class HomeCourt(Command):
    """Spend home court points. `player` is the visitors' stealer, or the home player who need not rest."""

    type: Literal["home_court"]
    spend: Spend
    player: Name | None = None


class Rest(Command):
    """A Mandatory Rest reading. If the player stays on the court, he is fatigued."""

    type: Literal["rest"]
    team: Side
    player: Name


class Lineup(Command):
    """`substitute` a player into a position, or have him `guard` the opponent at one."""

    type: Literal["substitute", "guard"]
    team: Side
    player: Name
    position: Position


class PlayerCard(Command):
    """Add a player to the bench or, with `player`, rewrite that one's card. With `position` he goes in there."""

    type: Literal["player_card"]
    team: Side
    name: Name
    player: Name | None = None
    positions: tuple[Position, ...] = Field(default=(), max_length=5)
    ratings: Ratings = Field(default_factory=Ratings)
    position: Position | None = None


class CorrectBasketball(Correction):
    """Correct any part of the game. Fields that are omitted stay as they are."""

    quarter: StrictInt | None = None
    cards: StrictInt | None = None
    dead_ball: StrictInt | None = None
    discards: StrictInt | None = None
    advances: StrictInt | None = None
    home_court: StrictInt | None = None
    possession: Side | None = None
    home_score: StrictInt | None = None
    away_score: StrictInt | None = None
    home_timeouts: StrictInt | None = None
    away_timeouts: StrictInt | None = None
    home_fouls: StrictInt | None = None
    away_fouls: StrictInt | None = None
    team: Side | None = None
    player: Name | None = None
    """The player on `team` whose `points` and `fouls` are set. The team's totals change too, unless given."""
    points: StrictInt | None = None
    fouls: StrictInt | None = None

    @model_validator(mode="after")
    def _names_its_player(self) -> Self:
        about_a_player = (self.team, self.player, self.points, self.fouls) != (None, None, None, None)
        if about_a_player and not (self.team and self.player):
            raise ValueError("a player's 'points' or 'fouls' need both 'team' and 'player'")
        return self


COMMANDS: dict[str, type[Command]] = by_type(
    [
        *(NewBasketballGame, Card, TimeCard, Advance, Plain, ByTeam, Basket, FreeThrow, Foul, Shot),
        *(FastBreak, RandomPlayer, HomeCourt, Rest, Lineup, PlayerCard, CorrectBasketball),
    ]
)

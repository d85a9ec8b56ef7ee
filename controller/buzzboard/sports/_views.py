"""What every sport shows of a game, so that code which names no sport can still be checked.

A sport's own types inherit from these and add to them. `ReadOnly` marks a field that a sport may narrow.
"""

from typing_extensions import ReadOnly, TypedDict

from buzzboard.base import short_names
from buzzboard.sports._commands import Side
from buzzboard.sports._squad import Squad


class TeamView(TypedDict):
    name: str
    short_name: str
    colour: str | None
    logo: str | None
    """Its picture is in the topic `logos/<logo>`, and at `GET /api/logos/<logo>`."""
    score: int


def team_view(side: Side, home: Squad, away: Squad, score: int) -> TeamView:
    shorts = short_names(((home.name, home.short_name), (away.name, away.short_name)))
    squad, short = (home, shorts[0]) if side is Side.HOME else (away, shorts[1])
    return {"name": squad.name, "short_name": short, "colour": squad.colour, "logo": squad.logo, "score": score}


class SportView(TypedDict):
    phase: ReadOnly[str]
    """`final` once the game is over, in every sport. A tie is a final with no `winner`."""
    period: str
    situation: str
    last_play: str | None
    possession: Side | None
    winner: Side | None
    match_id: str | None
    ruleset: str
    home: ReadOnly[TeamView]
    away: ReadOnly[TeamView]


class GameView(SportView):
    """A game of any sport. It also holds the fields of that sport's own view."""

    sport: str
    game_id: str
    revision: int
    # Said again, because pydantic warns of each `ReadOnly` that is left when it makes a schema.
    phase: str
    home: TeamView
    away: TeamView


class Guide(TypedDict):
    """What a sport's own console layout needs besides the offers."""

    prompt: str

"""What every sport shows of a game, so that code which names no sport can still be checked.

A sport's own types inherit from these and add to them. `ReadOnly` marks a field that a sport may narrow.
"""

from typing_extensions import ReadOnly, TypedDict

from buzzboard.sport._commands import Side


class TeamView(TypedDict):
    name: str
    colour: str | None
    score: int


class SportView(TypedDict):
    phase: ReadOnly[str]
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

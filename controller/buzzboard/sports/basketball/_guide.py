"""What the console shows besides the offers: a prompt, and the line-ups."""

from typing_extensions import TypedDict

from buzzboard.sports import EMPTY_CONTEXT, Guide, PlayContext, Side
from buzzboard.sports.basketball._chart import Grade, Position
from buzzboard.sports.basketball._fast_break import grades
from buzzboard.sports.basketball._players import Condition, condition
from buzzboard.sports.basketball._state import POSITIONS, CardRatings, HomeTimeout, State, Team


class Grades(TypedDict):
    offense: Grade | None
    defense: Grade | None


class PlayerGuide(TypedDict):
    name: str
    positions: tuple[Position, ...]
    ratings: CardRatings | None
    resting_from: Position | None
    points: int
    assists: int
    fouls: int
    position: Position | None
    """None on the bench."""
    now: Condition
    guards: Position | None


class TeamGuide(TypedDict):
    grades: Grades
    grades_now: tuple[Grade | None, Grade | None]
    """For offense and defense, after fatigue."""
    players: list[PlayerGuide]


class BasketballGuide(Guide):
    home: TeamGuide
    away: TeamGuide


def guide(state: State, context: PlayContext = EMPTY_CONTEXT) -> BasketballGuide:
    return {"prompt": _prompt(state), "home": _team(state.home), "away": _team(state.away)}


def _prompt(state: State) -> str:
    if state.home_timeout is HomeTimeout.NOW:
        return f"{state.name(Side.HOME)} must call a timeout now, unless they run a fast break."
    if not state.cards_left:
        return "The cards have run out. Finish the play, and end the period."
    return state.last_play or "Turn a card with each action. Tap a player for his points, fouls and card."


def _team(team: Team) -> TeamGuide:
    return {
        "grades": {"offense": team.offense, "defense": team.defense},
        "grades_now": grades(team),
        "players": [_player(team, index) for index in range(len(team.players))],
    }


def _player(team: Team, index: int) -> PlayerGuide:
    player, position = team.players[index], team.position(index)
    return {
        "name": player.name,
        "positions": player.positions,
        "ratings": player.ratings,
        "resting_from": player.resting_from,
        "points": player.points,
        "assists": player.assists,
        "fouls": player.fouls,
        "position": position,
        "now": condition(team, index),
        "guards": team.guarding[POSITIONS.index(position)] if position else None,
    }

"""Line-ups, rest, and what fatigue and position do to the numbers on a card."""

from dataclasses import asdict, dataclass
from typing import TypeVar

from buzzboard.base import Refusal
from buzzboard.sports import Side
from buzzboard.sports.basketball._change import Change
from buzzboard.sports.basketball._chart import Position
from buzzboard.sports.basketball._commands import Lineup, Plain, PlayerCard, Rest
from buzzboard.sports.basketball._state import POSITIONS, CardRatings, Player, Team

T = TypeVar("T")

MAX_PLAYERS = 20
_HALVED_BY_FATIGUE = ("offensive_rebounds", "defensive_rebounds", "blocks", "assists", "steals", "threes")
_HALVED_OUT_OF_POSITION = ("defense", "defensive_rebounds", "blocks", "steals")


@dataclass(frozen=True, slots=True)
class Condition:
    fatigued: bool
    out_of_position: bool
    ratings: dict[str, int]
    """The ratings that were entered, adjusted for fatigue and for playing out of position."""


def condition(team: Team, index: int) -> Condition:
    player, position = team.players[index], team.position(index)
    duties = {position, team.guarding[POSITIONS.index(position)]} if position else set()
    fatigued = bool(position and player.resting_from)
    out_of_position = bool(player.positions) and not duties <= set(player.positions)
    card = asdict(player.ratings) if player.ratings else {}
    ratings: dict[str, int] = {}
    for name, rating in card.items():
        if rating is None:
            continue
        if fatigued and name == "defense":
            rating = 0
        if fatigued and name in _HALVED_BY_FATIGUE:
            rating //= 2
        if out_of_position and name in _HALVED_OUT_OF_POSITION:
            rating //= 2
        ratings[name] = rating
    return Condition(fatigued, out_of_position, ratings)


def has_fatigue(team: Team) -> bool:
    return any(team.players[index].resting_from for index in team.lineup)


def end_rests(change: Change) -> None:
    for side in Side:
        for index in range(len(change.state.team(side).players)):
            change.set_player(side, index, resting_from=None)


def rest_period(change: Change, _: Plain) -> None:
    end_rests(change)
    change.log("rest", "Rest period: everyone is fresh again.")


def rest(change: Change, command: Rest) -> None:
    state, side = change.state, command.team
    if state.rest_is_void:
        reason = "Mandatory Rest is void while the dead-ball deck is larger than the discard pile: advance instead."
        raise Refusal("rest_void", reason)
    index, team = change.find_player(side, command.player), state.team(side)
    text = f"{state.name(side, index)} must rest, or play fatigued."
    for other, player in enumerate(team.players):
        if other != index and player.resting_from is team.position(index):
            change.set_player(side, other, resting_from=None)
            text += f" {player.name} may return."
    change.set_player(side, index, resting_from=team.position(index))
    change.log("rest", text, side)


def lineup(change: Change, command: Lineup) -> None:
    """The displaced player takes over the moved player's old position or opponent, or else goes to the bench."""
    side, position, team = command.team, command.position, change.state.team(command.team)
    index = change.find_player(side, command.player, on_court=command.type == "guard")
    if command.type == "guard":
        own = team.guarding[team.lineup.index(index)]
        change.set_team(side, guarding=_swapped(team.guarding, own, position))
        change.log("lineup", f"{change.state.name(side, index)} guards the {position}.", side)
    else:
        _substitute(change, side, index, position)


def _substitute(change: Change, side: Side, index: int, position: Position) -> None:
    team = change.state.team(side)
    change.set_team(side, lineup=_swapped(team.lineup, team.at(position), index))
    change.log("lineup", f"{change.state.name(side, index)} plays {position}.", side)


def _swapped(items: tuple[T, ...], one: T, other: T) -> tuple[T, ...]:
    """Swap `one` and `other`. If only one of them is in `items`, the other replaces it."""
    exchange = {one: other, other: one}
    return tuple(exchange.get(item, item) for item in items)


def player_card(change: Change, command: PlayerCard) -> None:
    side, players = command.team, change.state.team(command.team).players
    index = len(players) if command.player is None else change.find_player(side, command.player, on_court=False)
    if any(n != index and player.name.casefold() == command.name.casefold() for n, player in enumerate(players)):
        raise Refusal("duplicate_player", f"{change.state.name(side)} already have a player called {command.name}.")
    if index == MAX_PLAYERS:
        raise Refusal("too_many_players", f"A team has at most {MAX_PLAYERS} players.")
    if index == len(players):
        change.set_team(side, players=(*players, Player(command.name)))
    ratings = CardRatings(**command.ratings.model_dump())
    change.set_player(side, index, name=command.name, positions=command.positions, ratings=ratings)
    change.log("lineup", f"The card of {change.state.name(side, index)} is entered.", side)
    if command.position:
        _substitute(change, side, index, command.position)

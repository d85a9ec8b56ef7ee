"""What the console shows: the moves on offer, a prompt, and the lineups."""

from collections.abc import Iterator
from functools import partial

from typing_extensions import TypedDict

from buzzboard.sports import EMPTY_CONTEXT, Guide, Offer, PlayContext, Side, check_offer, new_offer
from buzzboard.sports.basketball._chart import Grade, Position
from buzzboard.sports.basketball._commands import COMMANDS, Purpose, Spend
from buzzboard.sports.basketball._decide import decide
from buzzboard.sports.basketball._decks import from_dead_ball
from buzzboard.sports.basketball._players import Condition, condition
from buzzboard.sports.basketball._plays import SPEND_LABELS, grades
from buzzboard.sports.basketball._state import POSITIONS, CardRatings, HomeTimeout, State, Team

_PURPOSES = {
    Purpose.FOUL_NUMBER: "Foul # look-up",
    Purpose.Z_RESULT: "Z result",
    Purpose.RPG: "RPG draw",
    Purpose.AFTER_TIMEOUT: "First card after a timeout",
}


def offers(state: State, context: PlayContext = EMPTY_CONTEXT) -> list[Offer]:
    return [] if state.final else [check_offer(offer, COMMANDS, partial(decide, state)) for offer in _candidates(state)]


def _deck(state: State, purpose: Purpose) -> str:
    return "dead-ball deck" if from_dead_ball(state, purpose) else "main deck"


def _candidates(state: State) -> Iterator[Offer]:
    yield new_offer("card", "card", f"Turn a card: {_deck(state, Purpose.ACTION)}", "card")
    yield new_offer("play", "advance", "Advance", "advance")
    yield new_offer("play", "assist_advance", "Advance on an assist", "advance", assist_chance=True)
    yield new_offer("play", "violation", "24 seconds", "violation")
    yield new_offer("play", "end_period", "End the period", "end_period")
    for side in Side:
        yield new_offer("ball", f"ball_{side}", f"{state.name(side)} ball", "possession", team=side)
        yield new_offer("more", f"timeout_{side}", f"Timeout, {state.name(side)}", "timeout", team=side)
    yield new_offer("more", "rest_period", "Rest Period card", "rest_period")
    for purpose, label in _PURPOSES.items():
        yield new_offer("deck", f"card_{purpose}", f"{label}: {_deck(state, purpose)}", "card", purpose=purpose)
    for cards in state.rules.time_cards:
        yield new_offer("deck", f"time_{cards}", f"{state.clock(cards)} time card", "time_card", cards=cards)
    for spend, label in SPEND_LABELS.items():
        named: list[tuple[str, dict[str, str]]] = [("", {})]
        if spend is Spend.STEAL_TO_FOUL:
            named = [(f" on the {position}", {"player": position}) for position in POSITIONS]
        elif spend is Spend.IGNORE_REST:
            resting = (player.name for player in state.home.players if player.resting_from)
            named = [(f" for {name}", {"player": name}) for name in resting]
        for number, (whom, fields) in enumerate(named):
            label = f"{label}{whom} ({getattr(state.rules.home_court_costs, spend)})"
            yield new_offer("home_court", f"{spend}_{number}", label, "home_court", spend=spend, **fields)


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
    """Null if the player is on the bench."""
    now: Condition
    guards: Position | None


class TeamGuide(TypedDict):
    grades: Grades
    grades_now: tuple[Grade | None, Grade | None]
    """The offense and defense grades, after any loss for fatigue."""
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

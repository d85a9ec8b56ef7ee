"""What the console shows: the one-tap moves, each with its obstacle, and the line-ups."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from buzzboard.basketball._commands import COMMANDS, Purpose, Spend
from buzzboard.basketball._decide import decide
from buzzboard.basketball._decks import from_dead_ball
from buzzboard.basketball._fast_break import grades
from buzzboard.basketball._players import condition
from buzzboard.basketball._plays import SPEND_WORDS
from buzzboard.basketball._state import POSITIONS, HomeTimeout, State
from buzzboard.common._messages import Json, plain
from buzzboard.sport._commands import Side
from buzzboard.sport._protocol import Offer, tried

_PURPOSES = {
    Purpose.FOUL_NUMBER: "Foul # look-up",
    Purpose.Z_RESULT: "Z result",
    Purpose.RPG: "RPG draw",
    Purpose.AFTER_TIMEOUT: "First card after a timeout",
}


def offers(state: State) -> list[Offer]:
    return [] if state.final else [tried(offer, COMMANDS, partial(decide, state)) for offer in _candidates(state)]


def _offer(group: str, name: str, label: str, kind: str, **fields: Any) -> Offer:
    return Offer(name, label, group, {"type": kind, **fields})


def _deck(state: State, purpose: Purpose) -> str:
    return "dead-ball deck" if from_dead_ball(state, purpose) else "main deck"


def _candidates(state: State) -> Iterator[Offer]:
    yield _offer("card", "card", f"Turn a card: {_deck(state, Purpose.ACTION)}", "card")
    yield _offer("play", "advance", "Advance", "advance")
    yield _offer("play", "assist_advance", "Advance on an assist", "advance", assist_chance=True)
    yield _offer("play", "violation", "24 seconds", "violation")
    yield _offer("play", "end_period", "End the period", "end_period")
    for side in Side:
        yield _offer("ball", f"ball_{side}", f"{state.name(side)} ball", "possession", team=side)
        yield _offer("more", f"timeout_{side}", f"Timeout, {state.name(side)}", "timeout", team=side)
    yield _offer("more", "rest_period", "Rest Period card", "rest_period")
    for purpose, words in _PURPOSES.items():
        yield _offer("deck", f"card_{purpose}", f"{words}: {_deck(state, purpose)}", "card", purpose=purpose)
    for cards in state.rules.time_cards:
        yield _offer("deck", f"time_{cards}", f"{state.clock(cards)} time card", "time_card", cards=cards)
    for spend, words in SPEND_WORDS.items():
        named: list[tuple[str, Json]] = [("", {})]
        if spend is Spend.STEAL_TO_FOUL:
            named = [(f" on the {position}", {"player": position}) for position in POSITIONS]
        elif spend is Spend.IGNORE_REST:
            named = [(f" for {it.name}", {"player": it.name}) for it in state.home.players if it.resting_from]
        for number, (whom, fields) in enumerate(named):
            label = f"{words}{whom} ({getattr(state.rules.home_court_costs, spend)})"
            yield _offer("home_court", f"{spend}_{number}", label, "home_court", spend=spend, **fields)


def guide(state: State) -> Json:
    return {"prompt": _prompt(state), **{side.value: _squad(state, side) for side in Side}}


def _prompt(state: State) -> str:
    if state.home_timeout is HomeTimeout.NOW:
        return f"{state.name(Side.HOME)} must call a timeout now, unless they run a fast break."
    if not state.cards_left:
        return "The cards have run out. Finish the play, and end the period."
    return state.last_play or "Turn a card with each action. Tap a player for his points, fouls and card."


def _squad(state: State, side: Side) -> Json:
    team = state.team(side)
    return {
        "grades": {"offense": team.offense, "defense": team.defense},
        "grades_now": grades(team),
        "players": [
            plain(player)
            | {"position": (position := team.position(index)), "now": condition(team, index)}
            | {"guards": position and team.guarding[POSITIONS.index(position)]}
            for index, player in enumerate(team.players)
        ],
    }

"""The console's one-tap moves, each with its obstacle."""

from collections.abc import Iterator
from functools import partial

from buzzboard.sports import EMPTY_CONTEXT, Offer, PlayContext, Side, tried
from buzzboard.sports.basketball._commands import COMMANDS, Purpose, Spend
from buzzboard.sports.basketball._decide import decide
from buzzboard.sports.basketball._decks import from_dead_ball
from buzzboard.sports.basketball._plays import SPEND_WORDS
from buzzboard.sports.basketball._state import POSITIONS, State

_PURPOSES = {
    Purpose.FOUL_NUMBER: "Foul # look-up",
    Purpose.Z_RESULT: "Z result",
    Purpose.RPG: "RPG draw",
    Purpose.AFTER_TIMEOUT: "First card after a timeout",
}


def offers(state: State, context: PlayContext = EMPTY_CONTEXT) -> list[Offer]:
    return [] if state.final else [tried(offer, COMMANDS, partial(decide, state)) for offer in _candidates(state)]


def _offer(group: str, name: str, label: str, kind: str, **fields: object) -> Offer:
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
        named: list[tuple[str, dict[str, str]]] = [("", {})]
        if spend is Spend.STEAL_TO_FOUL:
            named = [(f" on the {position}", {"player": position}) for position in POSITIONS]
        elif spend is Spend.IGNORE_REST:
            named = [(f" for {it.name}", {"player": it.name}) for it in state.home.players if it.resting_from]
        for number, (whom, fields) in enumerate(named):
            label = f"{words}{whom} ({getattr(state.rules.home_court_costs, spend)})"
            yield _offer("home_court", f"{spend}_{number}", label, "home_court", spend=spend, **fields)

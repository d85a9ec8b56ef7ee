"""Routes each command to its handler."""

from collections.abc import Callable
from typing import Any

from buzzboard.base import Refusal
from buzzboard.sports import Command, Decision, Effect
from buzzboard.sports.basketball import _corrections, _decks, _players, _plays
from buzzboard.sports.basketball._change import Change
from buzzboard.sports.basketball._commands import NewBasketballGame
from buzzboard.sports.basketball._rules import BasketballRules
from buzzboard.sports.basketball._state import Setup, State

_ROUTINE_EVENTS = ("card", "possession")
_REMINDER_EVENTS = ("dead_ball_refilled", "late_window", "timeout_owed")


def start(command: NewBasketballGame, ruleset: str, rules: BasketballRules) -> Decision[State]:
    setup = Setup(command.home.squad(), command.away.squad(), ruleset, rules, command.match_id)
    change = Change(State(setup, rules.dead_ball_cards, command.home_court))
    change.log("game_started", f"New game: {command.away.name} at {command.home.name}.")
    return Decision(change.state, tuple(change.events))


def decide(state: State, command: Command) -> Decision[State]:
    if state.final and command.type != "correct":
        raise Refusal("wrong_phase", "The game is over. Undo or correct it, or start a new one.")
    if state.awaiting_rpg and command.type not in ("rpg", "correct"):
        raise Refusal("wrong_phase", "The fast break is waiting for its RPG pick.")
    change = Change(state)
    _HANDLERS[command.type](change, command)
    events = sorted(change.events, key=lambda event: event.type in _REMINDER_EVENTS)
    if texts := [event.text for event in events if event.type not in _ROUTINE_EVENTS]:
        change.set(last_play=" ".join(texts))
    return Decision(change.state, tuple(events), Effect.ASIDE if events[0].type in _ROUTINE_EVENTS else Effect.RESULT)


_HANDLERS: dict[str, Callable[[Change, Any], None]] = {
    "card": _decks.card,
    "time_card": _decks.time_card,
    "advance": _decks.advance,
    "timeout": _decks.timeout,
    "end_period": _decks.end_period,
    "possession": _plays.possession,
    "basket": _plays.basket,
    "free_throw": _plays.free_throw,
    "foul": _plays.foul,
    "shot": _plays.shot,
    "violation": _plays.violation,
    "home_court": _plays.home_court,
    "fast_break": _plays.fast_break,
    "rpg": _plays.rpg,
    "rest": _players.rest,
    "rest_period": _players.rest_period,
    "substitute": _players.lineup,
    "guard": _players.lineup,
    "player_card": _players.player_card,
    "correct": _corrections.correct,
}

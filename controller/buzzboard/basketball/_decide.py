"""Routes each command to its handler, and makes corrections."""

from collections.abc import Callable
from typing import Any

from buzzboard.basketball import _decks, _fast_break, _players, _plays
from buzzboard.basketball._change import Change
from buzzboard.basketball._commands import CorrectBasketball, NewBasketballGame
from buzzboard.basketball._rules import BasketballRules
from buzzboard.basketball._state import LAST_QUARTER, Setup, State
from buzzboard.common._errors import Refusal
from buzzboard.sport._commands import Command, Side
from buzzboard.sport._protocol import Decision

_REMINDERS = ("dead_ball_refilled", "late_window", "timeout_owed")
_MOST = 999


def start(command: NewBasketballGame, ruleset: str, rules: BasketballRules) -> Decision[State]:
    change = Change(
        State(
            Setup(command.home.squad(), command.away.squad(), ruleset, rules, command.match_id),
            rules.dead_ball_cards,
            command.home_court,
        )
    )
    change.tell("game_started", f"New game: {command.away.name} at {command.home.name}.")
    return Decision(change.state, tuple(change.events))


def decide(state: State, command: Command) -> Decision[State]:
    if state.final and command.type != "correct":
        raise Refusal("wrong_phase", "The game is over. Undo or correct it, or start a new one.")
    if state.awaiting_rpg and command.type not in ("rpg", "correct"):
        raise Refusal("wrong_phase", "The fast break is waiting for its RPG pick.")
    change = Change(state)
    _HANDLERS[command.type](change, command)
    events = sorted(change.events, key=lambda event: event.type in _REMINDERS)
    if told := [event.text for event in events if event.type not in ("card", "possession")]:
        change.set(last_play=" ".join(told))
    return Decision(change.state, tuple(events))


def _correct(change: Change, command: CorrectBasketball) -> None:
    given, rules = command.model_dump(exclude_none=True, exclude={*Command.model_fields, "reason"}), change.rules
    change.set(quarter=given.get("quarter", change.state.quarter))
    if 0 <= given.get("cards", -1) <= change.state.period_cards:
        _decks.count_to(change, given["cards"])  # The discards and the home timeout follow the count.
    change.set(**{name: value for name, value in given.items() if name in State.__slots__})
    state = change.state
    limits = {
        "quarter": (1, 20),
        "cards": (0, state.period_cards),
        "dead_ball": (1, rules.dead_ball_cards),
        "advances": (0, rules.advances + 1),
    }
    for name, value in ({"cards": state.cards} | given).items():
        low, high = limits.get(name, (0, _MOST))
        if name != "possession" and not low <= value <= high:
            raise Refusal("impossible", f"That cannot be: '{name}' is {low} to {high}.")
    for side in Side:
        _plays.add_points(change, side, given.get(f"{side}_score", state.team(side).score) - state.team(side).score)
        change.set_team(side, timeouts=given.get(f"{side}_timeouts", state.team(side).timeouts))
    state = change.state
    change.set(
        final=state.final and state.quarter >= LAST_QUARTER and not state.cards_left and state.leader is not None,
        home_timeout=state.home_timeout if state.home.timeouts < state.quarter else None,
    )
    changes = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in given.items())
    change.tell("corrected", f"Correction ({command.reason}){': ' if changes else ''}{changes}.")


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
    "fast_break": _fast_break.fast_break,
    "rpg": _fast_break.rpg,
    "rest": _players.rest,
    "rest_period": _players.rest_period,
    "substitute": _players.lineup,
    "guard": _players.lineup,
    "player_card": _players.player_card,
    "correct": _correct,
}

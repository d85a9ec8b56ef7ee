"""Setting the game right by hand."""

from buzzboard.basketball._change import Change
from buzzboard.basketball._commands import CorrectBasketball
from buzzboard.basketball._decks import count_to
from buzzboard.basketball._plays import add_points
from buzzboard.basketball._state import LAST_QUARTER, State
from buzzboard.common import Refusal
from buzzboard.sport import Side, given_or

_MOST = 999


def correct(change: Change, command: CorrectBasketball) -> None:
    change.set(quarter=given_or(command.quarter, change.state.quarter))
    _check_ranges(change.state, command)
    if command.cards is not None:
        count_to(change, command.cards)  # The discards and the home timeout follow the count.
    state = change.state
    change.set(
        dead_ball=given_or(command.dead_ball, state.dead_ball),
        discards=given_or(command.discards, state.discards),
        advances=given_or(command.advances, state.advances),
        home_court=given_or(command.home_court, state.home_court),
        possession=given_or(command.possession, state.possession),
    )
    _correct_team(change, Side.HOME, command.home_score, command.home_timeouts)
    _correct_team(change, Side.AWAY, command.away_score, command.away_timeouts)
    state = change.state
    decided = state.quarter >= LAST_QUARTER and not state.cards_left and state.leader is not None
    change.set(
        final=state.final and decided,
        home_timeout=state.home_timeout if state.home.timeouts < state.quarter else None,
    )
    change.tell("corrected", command.text())


def _check_ranges(state: State, command: CorrectBasketball) -> None:
    """The count of cards is checked even when it is not given, since the new period may have fewer."""
    ranges = {
        "quarter": (1, 20),
        "cards": (0, state.period_cards),
        "dead_ball": (1, state.rules.dead_ball_cards),
        "advances": (0, state.rules.advances + 1),
    }
    for name, value in {"cards": state.cards, **command.given()}.items():
        low, high = ranges.get(name, (0, _MOST))
        if isinstance(value, int) and not low <= value <= high:
            raise Refusal("impossible", f"That cannot be: '{name}' is {low} to {high}.")


def _correct_team(change: Change, side: Side, score: int | None, timeouts: int | None) -> None:
    team = change.state.team(side)
    add_points(change, side, given_or(score, team.score) - team.score)
    change.set_team(side, timeouts=given_or(timeouts, team.timeouts))

"""The game as scoreboards and signs see it."""

from typing import Literal

from buzzboard.sports import Side, SportView, TeamView, team_view
from buzzboard.sports.basketball._decks import period_name
from buzzboard.sports.basketball._state import LAST_QUARTER, HomeTimeout, State

Phase = Literal["play", "rpg_pick", "period_over", "final"]


class BasketballTeam(TeamView):
    by_period: list[int]
    fouls: int
    timeouts_called: int


class BasketballGame(SportView):
    phase: Phase
    quarter: int
    clock: str
    seconds_left: int
    cards: int
    cards_left: int
    time_cards: list[int]
    dead_ball: int
    discards: int
    late_window: bool
    advances: int
    home_court: int
    home_timeout: HomeTimeout | None
    home: BasketballTeam
    away: BasketballTeam


def _phase(state: State) -> Phase:
    if state.final:
        return "final"
    if state.awaiting_rpg:
        return "rpg_pick"
    return "play" if state.cards_left else "period_over"


def court_team(state: State, side: Side) -> BasketballTeam:
    team = state.team(side)
    periods = max(LAST_QUARTER, state.quarter, len(state.home.by_period), len(state.away.by_period))
    return {
        **team_view(side, state.setup.home, state.setup.away, team.score),
        "by_period": [*team.by_period, *[0] * (periods - len(team.by_period))],
        "fouls": team.fouls,
        "timeouts_called": team.timeouts,
    }


def view(state: State) -> BasketballGame:
    clock = state.clock(state.cards_left)
    return {
        "phase": _phase(state),
        "quarter": state.quarter,
        "period": period_name(state.quarter),
        "clock": clock,
        "seconds_left": state.seconds_left,
        "cards": state.cards,
        "cards_left": state.cards_left,
        "time_cards": [cards for cards in state.rules.time_cards if cards < state.period_cards],
        "dead_ball": state.dead_ball,
        "discards": state.discards,
        "late_window": state.late and not state.final,
        "possession": state.possession,
        "advances": state.advances,
        "home_court": state.home_court,
        "home_timeout": state.home_timeout,
        "home": court_team(state, Side.HOME),
        "away": court_team(state, Side.AWAY),
        "winner": state.leader if state.final else None,
        "situation": "Final" if state.final else f"{clock} left",
        "last_play": state.last_play,
        "ruleset": state.setup.ruleset,
        "match_id": state.setup.match_id,
    }


def display(state: State) -> dict[str, str]:
    return {
        "quarter": period_name(state.quarter),
        "clock": state.clock(state.cards_left),
        "possession": state.name(state.possession) if state.possession else "-",
        **{f"{side}_fouls": str(state.team(side).fouls) for side in Side},
    }

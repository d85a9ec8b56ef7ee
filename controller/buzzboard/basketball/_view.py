"""The game as scoreboards, signs and reports see it."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from buzzboard.basketball._change import CourtEvent
from buzzboard.basketball._decks import period_name
from buzzboard.basketball._state import LAST_QUARTER, HomeTimeout, State
from buzzboard.sport import Event, GameReport, Sheet, Side, SportView, TeamView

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


class BasketballCharts(TypedDict):
    """Basketball's report has none."""


def _phase(state: State) -> Phase:
    if state.final:
        return "final"
    if state.awaiting_rpg:
        return "rpg_pick"
    return "play" if state.cards_left else "period_over"


def _team(state: State, side: Side) -> BasketballTeam:
    team, squad = state.team(side), state.squad(side)
    periods = max(LAST_QUARTER, state.quarter, len(state.home.by_period), len(state.away.by_period))
    return {
        "name": squad.name,
        "colour": squad.colour,
        "score": team.score,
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
        "home": _team(state, Side.HOME),
        "away": _team(state, Side.AWAY),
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


def report(state: State, events: Sequence[Event]) -> GameReport:
    teams = [_team(state, side) for side in Side]
    periods = [period_name(number) for number in range(1, len(teams[0]["by_period"]) + 1)]
    by_period = Sheet(
        "Score by quarter", ("Team", *periods, "Total"), [(t["name"], *t["by_period"], t["score"]) for t in teams]
    )
    plays = [
        (period_name(event.quarter), event.clock, event.text, f"{event.home_score}-{event.away_score}")
        for event in events
        if isinstance(event, CourtEvent) and event.type not in ("card", "possession")
    ]
    box_score = (*(_players(state, side) for side in Side), by_period)
    return GameReport(box_score, (), Sheet("Play by play", ("Quarter", "Left", "Play", "Score"), plays))


def _players(state: State, side: Side) -> Sheet:
    team = state.team(side)
    players = sorted(team.players, key=lambda player: -player.points)
    total = ("Team", team.score, sum(player.assists for player in players), team.fouls)
    rows = [total, *((player.name, player.points, player.assists, player.fouls) for player in players)]
    return Sheet(state.name(side), ("Player", "Points", "Assists", "Fouls"), rows)

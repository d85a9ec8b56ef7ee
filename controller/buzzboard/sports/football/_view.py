"""The game as scoreboards and signs see it."""

from typing import Literal

from buzzboard.base import ordinal
from buzzboard.sports import Decision, Side, SportView, TeamView, team_view
from buzzboard.sports.football._enums import LIVE_PHASES, DecidedBy, Phase, Step
from buzzboard.sports.football._events import GAINS, Played
from buzzboard.sports.football._state import State
from buzzboard.sports.football._text import down_and_distance, period_name, situation, yard_line
from buzzboard.sports.football._timing import switch_holder


class FootballTeam(TeamView):
    by_quarter: tuple[int, ...]
    timeouts: int
    scrambles: int
    kicks_out: int


class FootballGame(SportView):
    phase: Phase
    step: Step | None
    quarter: int
    """The period, from 1 to `periods`. It is 5 in overtime."""
    periods: int
    """4 in a game of quarters, and 2 in a game of halves."""
    plays_left: int | None
    """Null in a timed game, and in overtime."""
    seconds_left: int | None
    """The seconds left in the period. Null in a game of plays, and in overtime."""
    clock_running: bool
    timed: bool
    """The ruleset counts minutes. This stays true in overtime, although that has no game clock."""
    ties: bool
    """The game may end in a tie."""
    scrambles_limited: bool
    """If false, a team's `scrambles` means nothing."""
    most_timeouts: int
    """A team's timeouts at the start of a half. It is 0 in overtime, where leftover timeouts cannot be used."""
    ball_on: int | None
    down: int | None
    to_go: int | None
    try_from: dict[Literal["extra_point", "two_point"], int] | None
    free_kick: bool
    flag_on: Side | None
    switch: Side | None
    left_end: Side
    clocks: bool
    home: FootballTeam
    away: FootballTeam
    decided_by: DecidedBy | None
    down_and_distance: str


def _team(state: State, side: Side) -> FootballTeam:
    team = state.team(side)
    return {
        **team_view(side, state.setup.home, state.setup.away, team.score),
        "by_quarter": team.by_quarter,
        "timeouts": team.timeouts,
        "scrambles": team.scrambles,
        "kicks_out": team.kicks_out,
    }


def _period(state: State) -> str:
    if state.in_overtime:
        return "OT"
    return ordinal(state.quarter) if state.rules.periods == "quarters" else period_name(state)


def _most_timeouts(state: State) -> int:
    return 0 if state.in_overtime else state.rules.timeouts.per_half


def view(state: State) -> FootballGame:
    live, try_from = state.phase in LIVE_PHASES, state.try_from
    return {
        "phase": state.phase,
        "step": state.play.step if live else None,
        "quarter": state.quarter,
        "periods": state.rules.last_period,
        "plays_left": state.plays_left,
        "seconds_left": state.time.seconds_left if state.time else None,
        "clock_running": state.time is not None and state.time.running,
        "timed": state.rules.timed,
        "ties": state.rules.overtime.ties,
        "scrambles_limited": state.rules.scrambles_limited,
        "most_timeouts": _most_timeouts(state),
        "possession": state.possession,
        "ball_on": state.ball_on,
        "down": state.down,
        "to_go": state.to_go,
        "try_from": {"extra_point": try_from[0], "two_point": try_from[1]} if try_from else None,
        "free_kick": state.free_kick,
        "flag_on": state.flag.team if state.flag else None,
        "switch": switch_holder(state) if live else None,
        "left_end": state.left_end,
        "clocks": state.clocks,
        "home": _team(state, Side.HOME),
        "away": _team(state, Side.AWAY),
        "winner": state.winner,
        "decided_by": state.decided_by,
        "period": _period(state),
        "down_and_distance": down_and_distance(state),
        "situation": situation(state),
        "last_play": state.last_play,
        "ruleset": state.setup.ruleset,
        "match_id": state.setup.match_id,
    }


def display(state: State) -> dict[str, str]:
    fields = {
        "quarter": _period(state),
        "plays_left": "-" if state.plays_left is None else str(state.plays_left),
        "down_and_distance": down_and_distance(state),
        "ball_on": yard_line(state, state.offense, state.line) if state.ball_on else "-",
        "possession": state.name(state.possession) if state.possession else "-",
    }
    return fields | {f"{side}_timeouts": str(min(state.team(side).timeouts, _most_timeouts(state))) for side in Side}


def headline(decision: Decision[State]) -> str:
    """Such as "Gain of 7, 2nd and 3"."""
    first, *rest = decision.events
    if highlights := [event.text for event in rest if event.type in ("touchdown", "safety", "turnover")]:
        return " ".join(highlights)
    if isinstance(first, Played) and first.kind in GAINS:
        moved = f"{'Gain' if first.yards > 0 else 'Loss'} of {abs(first.yards)}" if first.yards else "No gain"
        return f"{moved}, {down_and_distance(decision.state)}"
    return " ".join(event.text for event in decision.events if event.type in (first.type, "play", "penalty"))

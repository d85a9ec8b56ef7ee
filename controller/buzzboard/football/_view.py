"""The game as scoreboards, signs and the console see it."""

from typing import Literal

from buzzboard.common import ordinal
from buzzboard.football._events import GAINS, Played
from buzzboard.football._limits import limits
from buzzboard.football._state import State
from buzzboard.football._terms import LIVE_PHASES, OVERTIME, DecidedBy, Phase, Step
from buzzboard.football._timing import switch_holder
from buzzboard.football._words import down_and_distance, gain, situation, yard_line
from buzzboard.sport import Decision, Guide, Member, Side, SportView, TeamView


class FootballTeam(TeamView):
    by_quarter: tuple[int, ...]
    timeouts: int
    scrambles: int
    kicks_out: int


class FootballGame(SportView):
    phase: Phase
    step: Step | None
    quarter: int
    plays_left: int | None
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


class FootballGuide(Guide):
    limits: dict[str, list[str]]
    """What people judge by eye at this step: headings, each with its lines."""
    rosters: dict[Side, tuple[Member, ...]]


def _team(state: State, side: Side) -> FootballTeam:
    team, squad = state.team(side), state.squad(side)
    return {
        "name": squad.name,
        "colour": squad.colour,
        "score": team.score,
        "by_quarter": team.by_quarter,
        "timeouts": team.timeouts,
        "scrambles": team.scrambles,
        "kicks_out": team.kicks_out,
    }


def _period(state: State) -> str:
    return "OT" if state.quarter == OVERTIME else ordinal(state.quarter)


def view(state: State) -> FootballGame:
    live, try_from = state.phase in LIVE_PHASES, state.try_from
    return {
        "phase": state.phase,
        "step": state.play.step if live else None,
        "quarter": state.quarter,
        "plays_left": state.plays_left,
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
    return fields | {f"{side}_timeouts": str(state.team(side).timeouts) for side in Side}


def headline(decision: Decision[State]) -> str:
    """Such as "Gain of 7, 2nd and 3"."""
    first, *rest = decision.events
    if news := [event.text for event in rest if event.type in ("touchdown", "safety", "turnover")]:
        return " ".join(news)
    if isinstance(first, Played) and first.kind in GAINS:
        moved = f"{'Gain' if first.yards > 0 else 'Loss'} of {abs(first.yards)}" if first.yards else "No gain"
        return f"{moved}, {down_and_distance(decision.state)}"
    return " ".join(event.text for event in decision.events if event.type in (first.type, "play", "penalty"))


def guide(state: State) -> FootballGuide:
    return {
        "prompt": _prompt(state),
        "limits": limits(state),
        "rosters": {side: state.squad(side).roster for side in Side},
    }


_PROMPTS = {
    Step.OFFENSE_AUDIBLE: "{offense} may audible.",
    Step.DEFENSE_AUDIBLE: "{defense} may answer the audible.",
    Step.CALL: "{offense} call the play.",
    Step.QUARTERBACK: "{offense} hold the switch. Stop the board to pass, pitch or scramble.",
    Step.AIM: "{offense} place the target and the passer.",
    Step.THROW: "{offense} throw.",
    Step.RESOLVE: "Pivot, then either coach runs the board. No catch in time is incomplete.",
    Step.NO_CATCH: "That pass cannot be caught.",
    Step.CARRY: "{switch} hold the switch until the whistle.",
}


def _prompt(state: State) -> str:
    if state.phase in (Phase.TOSS, Phase.OVERTIME_TOSS):
        return f"{state.setup.away.name} call the toss. Who won it?"
    if state.phase not in LIVE_PHASES:
        return state.last_play or ""
    offense, defense = state.name(state.offense), state.name(state.offense.other)
    if template := _PROMPTS.get(state.play.step):
        return template.format(offense=offense, defense=defense, switch=state.name(switch_holder(state) or Side.HOME))
    if state.phase is Phase.KICKOFF:
        return f"{offense} kick to {defense}. The first press gives the timed run, and later ones the return."
    if state.try_from:
        kick, play = (yard_line(state, state.offense, line) for line in state.try_from)
        return f"{offense} kick from the {kick}, or go for two from the {play}."
    if state.phase is Phase.ONE_PLAY and state.overtime and state.offense is not state.overtime.first:
        yards = state.overtime.first_gain
        return f"{offense} must beat {'a lost ball' if yards is None else gain(yards)}."
    return "Free play: run it, then enter the result." if state.flag else "Run the play, then enter the result."

"""Phrases for a coach to read: yard lines, downs, periods and figures' names."""

from buzzboard.base import count, ordinal
from buzzboard.sports import OfferDetail, Side
from buzzboard.sports.football._enums import GOAL, MIDFIELD, Phase
from buzzboard.sports.football._state import State


def yard_line(state: State, side: Side, ball_on: int) -> str:
    """`ball_on`, counted from `side`'s goal line, as it is painted on the field: "Bears 34", or "50"."""
    if ball_on == MIDFIELD:
        return str(MIDFIELD)
    half, yards = (side, ball_on) if ball_on < MIDFIELD else (side.other, GOAL - ball_on)
    return f"{state.name(half)} {yards if yards > 0 else 'end zone'}"


def the_yard_line(state: State, side: Side, ball_on: int) -> str:
    """`yard_line` with "the" in front, unless the team's name already starts with "The"."""
    line = yard_line(state, side, ball_on)
    return line if line.lower().startswith("the ") else f"the {line}"


def own_yard_line(ball_on: int) -> str:
    if ball_on == MIDFIELD:
        return f"the {MIDFIELD}"
    return f"your own {ball_on}" if ball_on < MIDFIELD else f"their {GOAL - ball_on}"


def period_name(state: State, period: int | None = None) -> str:
    """Such as "3rd quarter" or "1st half". `period` defaults to the current one."""
    return f"{ordinal(period or state.quarter)} {state.rules.period_noun}"


def play_clocks_name(state: State) -> str:
    """What to call the clocks within a play, so that they are not confused with the game clock."""
    return "setup and pass clocks" if state.rules.timed else "clocks"


def scrambles_left(state: State) -> OfferDetail:
    return {"note": f"{state.team(state.offense).scrambles} left"} if state.rules.scrambles_limited else {}


def gain_text(yards: int) -> str:
    if yards == 0:
        return "no gain"
    return count(yards, "yard") if yards > 0 else f"a loss of {-yards}"


def name_of(state: State, side: Side, number: str | None) -> str:
    if number is None:
        return state.name(side)
    name = next((player.name for player in state.squad(side).roster if player.number == number), None)
    return f"{state.name(side)} #{number}" + (f" {name}" if name else "")


_PHASE_LABELS = {
    Phase.TOSS: "Coin toss",
    Phase.KICKOFF: "Kickoff",
    Phase.TRY: "Try",
    Phase.PENALTY_CHOICE: "Flag",
    Phase.OVERTIME_TOSS: "Overtime toss",
    Phase.ONE_PLAY: "One play",
    Phase.FINAL: "Final",
}


def down_and_distance(state: State) -> str:
    if state.phase is not Phase.SCRIMMAGE:
        return "Free kick" if state.free_kick else _PHASE_LABELS[state.phase]
    assert state.down is not None
    return f"{ordinal(state.down)} and {'goal' if state.line_to_gain == GOAL else state.to_go}"


def situation(state: State) -> str:
    if state.ball_on is None:
        return down_and_distance(state)
    return f"{down_and_distance(state)} at {the_yard_line(state, state.offense, state.ball_on)}"


def score_line(state: State) -> str:
    return f"{state.setup.home.name} {state.home.score}, {state.setup.away.name} {state.away.score}"

"""League restrictions. Each returns why a move is forbidden, or None if it is allowed. A referee may override any."""

from buzzboard.base import count
from buzzboard.sports.football._enums import Phase
from buzzboard.sports.football._state import State
from buzzboard.sports.football._text import down_and_distance, own_yard_line, period_name


def why_must_kick(state: State) -> str | None:
    if state.phase is not Phase.SCRIMMAGE or state.down != state.rules.downs or state.overtime:
        return None
    limits, deficit = state.rules.fourth_down, state.deficit(state.offense)
    short = state.line >= limits.from_yard_line and state.line_to_gain - state.line <= limits.max_to_go
    late = state.quarter == state.rules.last_period and (deficit > 0 or limits.free_in_last_quarter)
    if not limits.limited or short or late or deficit >= limits.trailing_by:
        return None
    choices = "punt" if why_no_field_goal(state) else "punt or kick a field goal"
    return f"{down_and_distance(state)} on {own_yard_line(state.line)}: you must {choices}."


def why_no_field_goal(state: State) -> str | None:
    reach = state.rules.kicks.field_goal_from
    if state.line >= reach:
        return None
    return f"A field goal needs {own_yard_line(reach)} or closer, and you are on {own_yard_line(state.line)}."


def why_no_scramble(state: State) -> str | None:
    if not state.rules.scrambles_limited or state.team(state.offense).scrambles > 0:
        return None
    return f"{state.name(state.offense)} have no scramble left {'in overtime' if state.in_overtime else 'this half'}."


def why_no_kick_out(state: State) -> str | None:
    if state.free_kick:
        return "A free kick cannot go out of bounds."
    if state.team(state.offense).kicks_out == 0:
        return f"{state.name(state.offense)} have no kick out of bounds left in this game."
    return None


def why_no_onside_kick(state: State) -> str | None:
    if state.free_kick:
        return "A free kick cannot be an onside kick."
    deficit, needed, last = state.deficit(state.offense), state.rules.onside.trailing_by, state.rules.last_period
    if not state.rules.onside.limited or deficit >= needed or (deficit > 0 and state.quarter == last):
        return None
    late = period_name(state, last)
    return f"To kick onside you must trail by {count(needed, 'point')} or more, or trail in the {late}."

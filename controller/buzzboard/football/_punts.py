"""Punts, and their returns."""

import math

from buzzboard.common import Malformed, Refusal
from buzzboard.football._change import Change
from buzzboard.football._commands import Punt
from buzzboard.football._events import PlayKind
from buzzboard.football._outcomes import carry, new_series, whole_yard
from buzzboard.football._periods import use_play
from buzzboard.football._scrimmage import fumble_kept
from buzzboard.football._state import State
from buzzboard.football._terms import GOAL, PuntResult
from buzzboard.football._words import the_yard_line, who

LONGEST = 110
"""From a team's own goal line to the far end line."""


def punt_length(state: State, yards: int | None, spot: float | None, *, fielded: bool) -> int:
    """The length as given, as spotted or as a step had it, if the rules allow such a punt."""
    kicks = state.rules.kicks
    if spot is not None:
        yards = math.floor(spot) - state.line
    elif yards is None:
        yards = state.play.punt_yards
    if yards is None:
        raise Malformed("'yards' is required", plain="Enter where the punt came down first.")
    if state.overtime:
        raise Refusal("no_punts", "There are no punts in overtime.")
    if fielded and not kicks.punt_returns:
        raise Refusal("no_returns", "Under these rules a punt is dead where it comes down.")
    if kicks.punts == "fixed" and yards not in kicks.punt_yards:
        raise Refusal("punt_distance", f"A punt goes {' or '.join(map(str, kicks.punt_yards))} yards.")
    if not 1 <= yards <= LONGEST:
        raise Refusal("punt_distance", f"A punt goes 1 to {LONGEST} yards. Enter a blocked one as a sack.")
    return yards


def punt(change: Change, command: Punt) -> None:
    state, receivers, result = change.state, change.state.offense.other, command.result
    down_at, came_down = (command.spot, None) if result is PuntResult.RETURN else (None, command.spot)
    yards = punt_length(state, command.yards, came_down, fielded=result is not PuntResult.DOWNED)
    use_play(change)
    landed = state.line + yards
    brought_out = down_at is not None and (whole_yard(down_at) > 0 or command.fumble is not None)
    touchback = landed >= GOAL and not brought_out
    ending = "for a touchback" if touchback else f"to {the_yard_line(state, state.offense, min(landed, GOAL))}"
    if result is PuntResult.FAIR_CATCH:
        ending += f", fair catch by {who(state, receivers, command.returner)}"
    punter = command.player or (state.play.player if state.play.punt_yards else None)
    text = f"{who(state, state.offense, punter)}: {yards}-yard punt {ending}."
    change.played(PlayKind.PUNT, state.offense, text, yards, player=punter)
    if touchback:
        new_series(change, receivers, change.rules.kickoff.touchback_to)
    elif down_at is None:
        new_series(change, receivers, GOAL - landed)
    else:
        _return(change, command, max(0, GOAL - landed), down_at)


def _return(change: Change, command: Punt, caught_on: int, spot: float) -> None:
    state, team, reached = change.state, change.state.offense.other, whole_yard(spot)
    text = f"{who(state, team, command.returner)}: punt returned to {the_yard_line(state, team, reached)}."
    text += fumble_kept(command, reached)
    change.played(
        PlayKind.PUNT_RETURN, team, text, reached - caught_on, player=command.returner, defender=command.defender
    )
    carry(change, team, spot, command.fumble, command.returner, snapped=False)

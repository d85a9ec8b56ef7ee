"""Field goals, tries, punts and punt returns."""

import math

from buzzboard.base import Malformed, Refusal
from buzzboard.sports.football._change import Change
from buzzboard.sports.football._commands import Attempt, Punt
from buzzboard.sports.football._events import PlayKind
from buzzboard.sports.football._outcomes import carry, kick_off_next, new_series, score, whole_yard
from buzzboard.sports.football._periods import use_play
from buzzboard.sports.football._restrictions import field_goal_range
from buzzboard.sports.football._scrimmage import fumble_kept
from buzzboard.sports.football._state import State
from buzzboard.sports.football._terms import GOAL, PuntResult
from buzzboard.sports.football._words import the_yard_line, who

LONGEST = 110
"""From a team's own goal line to the far end line."""


def field_goal(change: Change, command: Attempt) -> None:
    state, kicks = change.state, change.rules.kicks
    change.restrict("field_goal_range", field_goal_range(state))
    use_play(change)
    kicked_from = state.line - kicks.field_goal_setback
    yards = GOAL - kicked_from
    text = f"{who(state, state.offense, command.player)}: kick from {the_yard_line(state, state.offense, kicked_from)}"
    if command.good:
        change.played(PlayKind.FIELD_GOAL, state.offense, f"{text} is good.", yards, player=command.player)
        score(change, state.offense, "field_goal", f"Field goal, {state.name(state.offense)}!", command.player)
        kick_off_next(change, state.offense, field_goal=yards)
    else:
        change.played(PlayKind.MISSED_FIELD_GOAL, state.offense, f"{text} is no good.", yards, player=command.player)
        new_series(change, state.offense.other, max(GOAL - state.line, kicks.missed_field_goal_to))


def try_(change: Change, command: Attempt) -> None:
    state, kicked = change.state, command.type == "extra_point"
    attempt = "extra point" if kicked else "two-point try"
    text = f"{who(state, state.offense, command.player)}: {attempt} is {'good' if command.good else 'no good'}."
    change.played(PlayKind.TRY, state.offense, text, player=command.player)
    if command.good:
        points = getattr(change.rules.points, command.type)
        score(change, state.offense, command.type, f"Add {points}.", command.player)
    kick_off_next(change, state.offense)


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

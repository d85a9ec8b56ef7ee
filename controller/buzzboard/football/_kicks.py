"""Field goals and tries."""

from buzzboard.football._change import Change
from buzzboard.football._commands import Attempt
from buzzboard.football._events import PlayKind
from buzzboard.football._outcomes import kick_off_next, new_series, score
from buzzboard.football._periods import use_play
from buzzboard.football._restrictions import field_goal_range
from buzzboard.football._terms import GOAL
from buzzboard.football._words import the_yard_line, who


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

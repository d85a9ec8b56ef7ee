"""Setting the game right by hand. The parts that a new phase needs are filled in, and those it lacks are cleared."""

from dataclasses import replace
from typing import Any

from buzzboard.common._errors import Refusal
from buzzboard.football._change import Change
from buzzboard.football._commands import Correct
from buzzboard.football._periods import finish
from buzzboard.football._possible import MEANINGFUL, impossible
from buzzboard.football._state import Overtime, State, Team
from buzzboard.football._terms import GOAL, HALF_TIME_AFTER, OVERTIME, DecidedBy, Phase
from buzzboard.sport._commands import Command, Side
from buzzboard.sport._protocol import Effect
from buzzboard.sport._scores import with_points

_BALL = ("possession", "ball_on", "down", "to_go")


def correct(change: Change, command: Correct) -> None:
    before = change.state
    given = command.model_dump(exclude_none=True, exclude={*Command.model_fields, "reason"})
    phase = _phase(before, command)
    quarter = given.get("quarter", OVERTIME if phase in (Phase.OVERTIME_TOSS, Phase.ONE_PLAY) else before.quarter)
    if not 1 <= quarter <= OVERTIME:
        raise _refusal("the quarter is 1 to 4, or 5 for overtime")
    if phase is not before.play_phase or command.phase is phase or any(name in given for name in _BALL):
        change.set(phase=phase, flag=None)
    elif quarter == before.quarter and phase is not Phase.FINAL:
        change.effect = Effect.ASIDE  # The ball has not moved, so the play goes on.
    change.set(quarter=quarter, **_ball(before, phase, given))
    change.set(**_period(before, change.state, phase, given))
    change.set(**{side.value: _team(before.team(side), side, quarter, given) for side in Side})
    change.set(**_ending(change.state, given))
    if reason := impossible(change.state):
        raise _refusal(reason)
    changes = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in given.items())
    change.tell("corrected", f"Correction ({command.reason}){': ' if changes else ''}{changes}.")
    state = change.state
    if state.winner and state.decided_by and state.winner is not before.winner:
        finish(change, state.winner, state.decided_by)


def _refusal(reason: str) -> Refusal:
    return Refusal("impossible", f"That cannot be: {reason}.")


def _phase(before: State, command: Correct) -> Phase:
    if command.phase is not Phase.PENALTY_CHOICE:
        return command.phase or before.play_phase
    if before.phase is not Phase.PENALTY_CHOICE:
        raise _refusal("only a free play leads to a penalty choice")
    return before.play_phase


def _ball(before: State, phase: Phase, given: dict[str, Any]) -> dict[str, Any]:
    rules, same = before.rules, phase is before.play_phase
    ball = {name: given.get(name, getattr(before, name) if name in MEANINGFUL[phase] else None) for name in _BALL}
    if phase is Phase.ONE_PLAY and not same:
        ball["ball_on"] = given.get("ball_on", rules.overtime.one_play_from)
    if phase is Phase.SCRIMMAGE and not same and ball["ball_on"] is not None:
        ball["down"] = given.get("down", 1)
        ball["to_go"] = given.get("to_go", min(rules.yards_for_first_down, GOAL - ball["ball_on"]))
    try_from = before.try_from or (rules.kicks.extra_point_from, rules.kicks.two_point_from)
    try_from = given.get("extra_point_from", try_from[0]), given.get("two_point_from", try_from[1])
    return ball | {
        "try_from": try_from if phase is Phase.TRY else None,
        "free_kick": given.get("free_kick", before.free_kick and same),
        "kickoff_fouls": before.kickoff_fouls if same else (),
    }


def _period(before: State, state: State, phase: Phase, given: dict[str, Any]) -> dict[str, Any]:
    plays_left = None if state.quarter == OVERTIME else 0 if phase is Phase.FINAL else before.plays_left
    overtime = None
    if state.quarter == OVERTIME and phase is not Phase.OVERTIME_TOSS:
        overtime = before.overtime or Overtime(state.possession or Side.HOME)
        overtime = replace(overtime, first=given.get("overtime_first", overtime.first))
        if phase is Phase.ONE_PLAY and before.play_phase is not Phase.ONE_PLAY:
            overtime = Overtime(given.get("overtime_first", state.possession or overtime.first), round=1)
        overtime = replace(
            overtime, **{name: given[name] for name in ("first_field_goal", "first_gain") if name in given}
        )
    receiver = before.opening_receiver
    if receiver is None and state.possession:  # The toss was skipped.
        receiver = state.possession.other if phase is Phase.KICKOFF else state.possession
    other_half = (before.quarter > HALF_TIME_AFTER) != (state.quarter > HALF_TIME_AFTER)
    return {
        "plays_left": given.get("plays_left", plays_left),
        "overtime": overtime,
        "opening_receiver": given.get("opening_receiver", receiver),
        "left_end": given.get("left_end", before.left_end.other if other_half else before.left_end),
    }


def _team(team: Team, side: Side, quarter: int, given: dict[str, Any]) -> Team:
    names = ("score", "timeouts", "scrambles", "kicks_out")
    fixed = replace(team, **{name: given.get(f"{side}_{name}", getattr(team, name)) for name in names})
    return replace(fixed, by_quarter=with_points(team.by_quarter, quarter, fixed.score - team.score))


def _ending(state: State, given: dict[str, Any]) -> dict[str, Any]:
    winner, decided_by = None, None
    if state.phase is Phase.FINAL:
        deficit = state.deficit(Side.HOME)
        winner, decided_by = state.winner, state.decided_by
        if deficit:
            winner, decided_by = Side.AWAY if deficit > 0 else Side.HOME, DecidedBy.POINTS
    return {"winner": given.get("winner", winner), "decided_by": given.get("decided_by", decided_by)}

"""Which offer stands where on the console.

The console has one large button, a row of results and a row of steps, none of which ever moves. Where it can, an
offer keeps its place from one step to the next. Whatever has no place here is under More.
"""

from dataclasses import dataclass, replace

from buzzboard.sports import PlayContext
from buzzboard.sports.football._enums import (
    BEFORE_THE_CALL,
    BEFORE_THE_SNAP,
    LIVE_PHASES,
    PERIOD_CAN_END,
    Call,
    Method,
    Phase,
    Step,
)
from buzzboard.sports.football._offers import PUNT_ENDINGS, RECEIVER_BY_METHOD, possible_results, undone_result
from buzzboard.sports.football._restrictions import going_for_it
from buzzboard.sports.football._state import State
from buzzboard.sports.football._timing import PASS_RUN, board

Row = tuple[str | None, ...]
"""Up to four ids of offers. None is a gap, and so is an id that is not on offer."""

TOUCHDOWN = "touchdown"
"""Stands in a row for the result in hand, spotted in the end zone."""
_RARER = ("sack", "intercepted", "scramble")
_TOUCH = "Touch the field where the play ended."
_TIME_IS_UP = "First enter any play that was under way. A foul by the defense allows one more."


@dataclass(frozen=True, slots=True)
class Pad:
    """With no rows, as at the toss, all the results are shown."""

    results: Row = ()
    steps: Row = ()
    usual: str | None = None
    """The result that a touch on the field means."""
    lead: str | None = None
    """The large button's offer."""
    lead_label: str | None = None
    """Its words there, if they are not its own."""
    naming: str | None = None
    """The step that one tap on a figure enters."""
    timed_run_next: bool = False
    hint: str | None = None
    """It takes the place of the prompt."""


def pad(state: State, context: PlayContext) -> Pad:
    if state.phase not in LIVE_PHASES:
        return Pad()
    results, usual = _results(state, context)
    if context.amending:
        return Pad(results, _kicks(state) or _RARER, usual, hint="Enter what really happened.")
    steps = _kickoff_steps(state, context) if state.phase is Phase.KICKOFF else _snap_steps(state, context)
    under_way = context.runs or state.flag or state.play.step not in BEFORE_THE_SNAP
    if state.time_is_up and state.phase in PERIOD_CAN_END and not under_way:
        steps = Pad(steps=steps.steps, lead="end_period", hint=_TIME_IS_UP)
    others = tuple(None if offer in results else offer for offer in steps.steps)
    return replace(steps, results=results, steps=others, usual=usual)


def _results(state: State, context: PlayContext) -> tuple[Row, str | None]:
    if state.phase is Phase.TRY:
        return ("extra_point_good", "extra_point_missed", "two_point_good", "two_point_missed"), None
    possible = None if context.amending else possible_results(state)
    if state.phase is Phase.KICKOFF:
        if state.play.call is Call.ONSIDE:
            usual = possible[0] if possible else "onside_recovered"
            return ("onside_returned", "onside_recovered", "onside_failed", TOUCHDOWN), usual
        return ("return", "touchback", "knee", TOUCHDOWN), "return"
    if state.play.step is Step.PUNT:
        return (*PUNT_ENDINGS, TOUCHDOWN), PUNT_ENDINGS[0]
    if possible == ("incomplete",):
        return (None, None, "incomplete"), None
    if possible and "complete" not in possible:
        return (*(*possible, None)[:2], None, TOUCHDOWN), possible[0]
    if not possible and (undone := undone_result(context)):
        return ("run" if undone == "complete" else undone, "complete", "incomplete", TOUCHDOWN), undone
    if possible or PASS_RUN in context.runs:
        return ("intercepted", "complete", "incomplete", TOUCHDOWN), "complete"
    if state.play.step is Step.QUARTERBACK and not context.amending:
        return ("sack", "complete", "incomplete", TOUCHDOWN), "complete"
    return ("run", "complete", "incomplete", TOUCHDOWN), "run"


def _kicks(state: State) -> Row:
    if state.phase is not Phase.SCRIMMAGE or state.down != state.rules.downs:
        return ()
    kicks = state.rules.kicks
    punts = ["punt", "punt_away"] if kicks.punts == "any" else [f"punt_{yards}" for yards in kicks.punt_yards]
    punts = [] if state.overtime else punts
    return (*[*punts, None, None][:2], "field_goal_good", "field_goal_missed")


def _kickoff_steps(state: State, context: PlayContext) -> Pad:
    play, timed = state.play, board(state).timed
    if timed is None or (timed.name in context.runs and play.step is Step.SETUP):
        return Pad(hint=_TOUCH)
    if play.step is Step.SETUP:
        hint = "You work the cord switch, and tones will time the kickoff." if context.uses_cord_switch else None
        choice = "kick_instead" if state.choosing else None
        return Pad(steps=(f"set_{state.offense}", choice, "call_onside", "out_of_bounds"), lead="ready", hint=hint)
    if timed.name not in context.runs:
        hint = "Switch on at the high tone." if context.uses_cord_switch else "Press a switch for the timed run."
        return Pad(steps=(None, None, None, "out_of_bounds"), timed_run_next=True, hint=hint)
    return Pad(lead=f"catch_{state.offense.other}", hint="Pivot, run the return, and touch the field where it ended.")


def _snap_steps(state: State, context: PlayContext) -> Pad:
    step = state.play.step
    if PASS_RUN in context.runs and step in (*BEFORE_THE_CALL, Step.QUARTERBACK, Step.RESOLVE):
        return _after_the_timed_run(state, context)
    if step in BEFORE_THE_CALL:
        return _before_the_call(state, context)
    if step is Step.QUARTERBACK:
        return _quarterback(state, context)
    if step is Step.PUNT:
        return Pad(hint="Run the return, and touch the field where it ended.")
    if step is Step.AIM:
        steps = ("receiver_stick", "receiver_automatic", "throw_missed", "throw_hit")
        return Pad(steps=steps, lead="passer_placed" if state.clocks else "throw_hit")
    if step is Step.THROW:
        return Pad(steps=(None, None, "throw_missed"), lead="throw_hit")
    if step is Step.RESOLVE:
        hint = "Pivot, then tap this and switch on at the high tone." if context.uses_cord_switch else None
        return Pad(steps=_catches(state), lead=f"catch_{state.offense}", timed_run_next=True, hint=hint)
    if step is Step.NO_CATCH:
        return Pad(lead=_incomplete(state))
    return Pad(hint=_TOUCH if context.uses_cord_switch else None)


def _incomplete(state: State) -> str:
    return "two_point_missed" if state.phase is Phase.TRY else "incomplete"


def _catches(state: State) -> Row:
    return "interceptor", None, f"catch_{state.offense.other}", f"catch_{state.offense}"


def _after_the_timed_run(state: State, context: PlayContext) -> Pad:
    named = state.play.step is Step.RESOLVE
    steps = _catches(state) if named else ()
    if context.timed_spent and context.runs[-1] == PASS_RUN:
        hint = "The time ran out. If it was caught, touch the field where the play ended."
        return Pad(steps=steps, lead=_incomplete(state), hint=hint)
    return Pad(steps=steps, lead=f"catch_{state.offense}" if named else None, hint=_TOUCH)


def _before_the_call(state: State, context: PlayContext) -> Pad:
    play = state.play
    if context.runs:
        lead = "call_stopped" if state.clocks and not context.running else "call_quarterback"
        kicks = _kicks(state) if state.rules.kicks.punt_returns else ()  # The board may run before such a punt.
        return Pad(steps=kicks or _RARER, lead=lead, hint="For a run, touch the field where it ended.")
    calls = ("call_handoff", "call_quarterback")
    if play.step in (Step.OFFENSE_AUDIBLE, Step.DEFENSE_AUDIBLE):
        most = state.rules.limits.audibles if play.step is Step.OFFENSE_AUDIBLE else play.audibles
        return Pad(steps=("audible_0", "audible_1", *calls), lead=f"audible_{most}")
    at_setup = play.step is Step.SETUP
    on_the_clock = (f"set_{state.offense}" if at_setup else "sack", "audibles")
    steps = _kicks(state) or (*(on_the_clock if state.clocks else ("sack", "intercepted")), *calls)
    if must_kick := going_for_it(state):
        return Pad(steps=steps, hint=must_kick)
    if at_setup:
        return Pad(steps=steps, lead="ready")
    if context.uses_cord_switch and state.clocks:
        hint = "Work the cord switch. For a pass, tap this as the board stops. For a run, touch the field."
        return Pad(steps=steps, lead="call_stopped", hint=hint)
    return Pad(steps=steps, lead="call_quarterback", hint="For a run, run it and touch the field where it ended.")


def _quarterback(state: State, context: PlayContext) -> Pad:
    method = state.team(state.offense).method
    naming = RECEIVER_BY_METHOD[method]
    other = RECEIVER_BY_METHOD[Method.ATTAC if method is Method.STICK else Method.STICK]
    steps = (other, "receiver_automatic", "call_pitch", "call_scramble")
    if context.uses_cord_switch and state.clocks and not state.play.stopped:
        return Pad(steps=steps, lead="call_stopped", naming=naming, hint="Tap this as the cord switch goes off.")
    hint = "Tap the receiver's number, or this." if state.play.stopped or context.runs else None
    return Pad(steps=steps, lead=naming, lead_label="Receiver named", naming=naming, hint=hint)

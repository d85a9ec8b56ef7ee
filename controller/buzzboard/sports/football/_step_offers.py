"""The steps that might come next in a play."""

from collections.abc import Iterator

from buzzboard.base import count
from buzzboard.sports import Offer, OfferDetail
from buzzboard.sports.football._state import State
from buzzboard.sports.football._terms import BEFORE_THE_CALL, Call, Method, Phase, Step
from buzzboard.sports.football._timing import no_catch
from buzzboard.sports.football._words import scrambles_left

RECEIVER_BY_METHOD = {
    Method.ATTAC: "receiver_attac",
    Method.TO_THE_FIGURE: "receiver_figure",
    Method.STICK: "receiver_stick",
}


def _step(name: str, label: str, kind: str, detail: OfferDetail | None = None, **fields: object) -> Offer:
    return Offer(name, label, "step", {"type": kind, **fields}, detail=detail or {})


def steps(state: State) -> Iterator[Offer]:
    play, offense, defense = state.play, state.offense, state.offense.other
    if play.step is Step.SETUP:
        for side in (offense, defense):
            if side not in play.set:
                yield _step(f"set_{side}", f"{state.name(side)} set", "set", team=side)
        if not play.set:
            yield _step("set_both", "Both set", "set")
    if state.phase is not Phase.KICKOFF:
        yield from _before_the_snap(state)
        yield from _of_a_pass(state)
    elif play.step is Step.KICK:
        yield _step(f"catch_{defense}", "Return under way", "catch", team=defense)
    elif play.step is Step.SETUP and not play.call:
        yield _step("call_onside", "Declare onside", "call", play=Call.ONSIDE)
    if play.step is Step.SETUP:
        yield _step("ready", "Both set", "set", audibles=False)


def _before_the_snap(state: State) -> Iterator[Offer]:
    play, offense = state.play, state.offense
    if play.step in (Step.OFFENSE_AUDIBLE, Step.DEFENSE_AUDIBLE):
        offense_turn = play.step is Step.OFFENSE_AUDIBLE
        team, most = (offense, state.rules.limits.audibles) if offense_turn else (offense.other, play.audibles)
        for figures in range(most + 1):
            label = count(figures, "audible") if figures else "No audible"
            yield _step(f"audible_{figures}", label, "audible", team=team, figures=figures)
    if play.step in BEFORE_THE_CALL:
        for call, label in ((Call.HANDOFF, "Handoff"), (Call.QUARTERBACK, "QB has the ball"), (Call.KEEP, "QB keep")):
            yield _step(f"call_{call}", label, "call", play=call)
    if play.step in (Step.SETUP, Step.CALL) and not play.audibles:
        yield _step("audibles", "Audibles", "audible", team=offense)
    if play.step in (*BEFORE_THE_CALL, Step.QUARTERBACK) and not play.stopped:
        yield _step("call_stopped", "QB stops to pass", "call", play=Call.QUARTERBACK, stopped=True)


def _of_a_pass(state: State) -> Iterator[Offer]:
    play, offense = state.play, state.offense
    if play.step in (Step.QUARTERBACK, Step.AIM):
        yield from _ways_of_passing(state)
    if play.step is Step.QUARTERBACK:
        yield _step("call_pitch", "Pitch", "call", play=Call.PITCH)
        yield _step("call_scramble", "QB scrambles", "call", scrambles_left(state), play=Call.SCRAMBLE)
    if play.step is Step.AIM:
        yield _step("passer_placed", "Passer placed", "passer_placed")
    if play.step in (Step.AIM, Step.THROW):
        yield _step("throw_hit", "Target hit", "throw", hit=True)
        yield _step("throw_missed", "Target missed", "throw", hit=False)
    if play.step is Step.RESOLVE:
        if not play.interceptor:
            detail: OfferDetail = {"figures": {"player": offense.other}}
            yield Offer("interceptor", "Name the interceptor", "step", {"type": "interceptor"}, "player", detail)
        yield _step(f"catch_{offense}", "Caught, runs on", "catch", team=offense)
        yield _step(f"catch_{offense.other}", "Picked off, runs on", "catch", team=offense.other)
    if play.step is Step.NO_CATCH:
        outcome = no_catch(state)
        yield Offer(outcome.id, outcome.label, "step", outcome.command)


def _ways_of_passing(state: State) -> Iterator[Offer]:
    passing = state.rules.passing
    near, short, medium = passing.automatic_within, passing.short_stick_to, passing.medium_stick_to
    ways: dict[str, tuple[str, Method, int | None]] = {
        "attac": ("ATTAC", Method.ATTAC, None),
        "figure": ("To the figure", Method.TO_THE_FIGURE, None),
        "automatic": (f"Within {near} yards", Method.STICK, near),
        "stick": ("Stick", Method.STICK, None),
        "short": (f"Short stick, to {short} yards", Method.STICK, short),
        "medium": (f"Medium stick, to {medium} yards", Method.STICK, medium),
        "long": (f"Long stick, past {medium} yards", Method.STICK, medium + 1),
    }
    chosen = RECEIVER_BY_METHOD[state.team(state.offense).method] if state.play.step is Step.AIM else None
    for name, (label, method, yards) in ways.items():
        if f"receiver_{name}" != chosen:
            distance = {} if yards is None else {"yards": yards}
            # Once the pass is aimed, its way can be changed, but not its receiver.
            detail: OfferDetail = {} if chosen else {"figures": {"player": state.offense}}
            yield _step(f"receiver_{name}", label, "receiver", detail, method=method, **distance)

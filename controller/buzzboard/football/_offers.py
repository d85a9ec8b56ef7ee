"""What might be done next. This module only lists candidates: `decide` says which are allowed, and why not."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Unpack

from buzzboard.common import count
from buzzboard.football._commands import COMMANDS
from buzzboard.football._decide import decide
from buzzboard.football._state import State
from buzzboard.football._terms import BEFORE_THE_CALL, GOAL, LIVE_PHASES, Call, Foul, Method, Phase, Step
from buzzboard.football._timing import no_catch
from buzzboard.sport import Figures, Offer, OfferDetail, Side, tried


def offers(state: State) -> list[Offer]:
    found = list(_results(state))
    if state.phase in LIVE_PHASES:
        found += [*_steps(state), *_stoppages(state)]
    if state.phase is not Phase.FINAL:
        label = f"Turn the clocks {'off' if state.clocks else 'on'}"
        found.append(_offer("game", "clocks", label, "clocks", on=not state.clocks))
    return [tried(offer, COMMANDS, partial(decide, state), **_sample(offer)) for offer in found]


def _sample(offer: Offer) -> dict[str, object]:
    if offer.needs == "spot":
        return {"spot": offer.detail["start"]}
    return {"player": "1"} if offer.needs == "player" else {}


def _offer(group: str, name: str, label: str, kind: str, **fields: object) -> Offer:
    return Offer(name, label, group, {"type": kind, **fields})


def _spotted(offer: Offer, team: Side, start: int, figures: Figures, *, fumble: bool = True) -> Offer:
    """An offer that needs a spot, counted from `team`'s goal line. `figures` are the numbers that it can take."""
    detail: OfferDetail = {"team": team, "start": start, "figures": figures, "fumble": fumble}
    return Offer(offer.id, offer.label, offer.group, offer.command, "spot", detail)


def _numbered(offer: Offer, **figures: Unpack[Figures]) -> Offer:
    return replace(offer, detail={"figures": figures})


_result = partial(_offer, "result")
_step = partial(_offer, "step")


def _results(state: State) -> Iterator[Offer]:
    if state.phase in (Phase.TOSS, Phase.OVERTIME_TOSS):
        opening = state.phase is Phase.TOSS
        choices = {"receive": "receive", "kick": "kick"} if opening else {"first": "go first", "second": "go second"}
        for choice, words in choices.items():
            for side in Side:
                label = f"{state.name(side)} won, and {words}"
                command = {"type": "toss", "winner": side, "choice": choice}
                yield Offer(f"toss_{side}_{choice}", label, "result", command, detail={"ends": opening})
    elif state.phase is Phase.KICKOFF:
        yield from _kickoff_results(state)
    elif state.phase is Phase.TRY:
        for kind, words in (("extra_point", "Extra point"), ("two_point", "Two-point try")):
            yield _numbered(_result(f"{kind}_good", f"{words} good", kind, good=True), player=state.offense)
            yield _result(f"{kind}_missed", f"{words} no good", kind, good=False)
    elif state.phase is Phase.PENALTY_CHOICE:
        yield _result("accept_penalty", "Take the penalty", "accept_penalty")
        yield _result("decline_penalty", "Take the play", "decline_penalty")
    elif state.phase is not Phase.FINAL:
        yield from _scrimmage_results(state)


def _kickoff_results(state: State) -> Iterator[Offer]:
    kicker, receiver, rules = state.offense, state.offense.other, state.rules
    figures: Figures = {"player": receiver, "defender": kicker}
    plain, onside = ("more", "result") if state.play.call is Call.ONSIDE else ("result", "more")
    returned = _offer(plain, "return", "Return", "kickoff", result="return")
    yield _spotted(returned, receiver, rules.kickoff.touchback_to, figures)
    for result, label in (("touchback", "Touchback"), ("knee", "Knee"), ("out_of_bounds", "Out of bounds")):
        yield _offer(plain, result, label, "kickoff", result=result)
    yield _offer(onside, "onside_failed", "Onside failed", "onside_kick", result="failed")
    recovered = _offer(onside, "onside_recovered", "Onside recovered", "onside_kick", result="recovered")
    yield _spotted(recovered, kicker, rules.onside_range[0], {"player": kicker}, fumble=False)
    taken = _offer(onside, "onside_returned", "Onside returned", "onside_kick", result="returned")
    yield _spotted(taken, receiver, rules.onside.failed_to, figures)


def _scrimmage_results(state: State) -> Iterator[Offer]:
    offense, defense, line = state.offense, state.offense.other, state.line
    carried: Figures = {"player": offense, "defender": defense}
    # On the last down the kicks come forward, and the rarer results step back.
    kicks, rarer = ("result", "more") if state.down == state.rules.downs and not state.overtime else ("more", "result")
    yield _spotted(_result("run", "Run", "run"), offense, line, carried)
    complete = _result("complete", "Complete", "pass", result="complete")
    yield _spotted(complete, offense, line, {"player": offense, "passer": offense, "defender": defense})
    yield _numbered(_result("incomplete", "Incomplete", "pass", result="incomplete"), passer=offense)
    yield _spotted(_offer(rarer, "sack", "Sack", "sack"), offense, line, {"defender": defense, "player": offense})
    yield _spotted(_offer(rarer, "scramble", "Scramble", "scramble"), offense, line, carried)
    picked = _offer(rarer, "intercepted", "Intercepted", "pass", result="intercepted")
    yield _spotted(picked, defense, GOAL - line, {"defender": defense, "passer": offense})
    touchback = _offer(
        "more", "picked_touchback", "Intercepted, touchback", "pass", result="intercepted", touchback=True
    )
    yield _numbered(touchback, defender=defense, passer=offense)
    yield _offer("more", "drop_back", "Dropped back too far", "sack", drop_back=True)
    if state.phase is Phase.SCRIMMAGE:
        for yards in state.rules.kicks.punt_yards:
            yield _offer(kicks, f"punt_{yards}", f"Punt {yards}", "punt", yards=yards)
        yield _numbered(_offer(kicks, "field_goal_good", "Field goal good", "field_goal", good=True), player=offense)
        yield _offer(kicks, "field_goal_missed", "Field goal missed", "field_goal", good=False)


def _steps(state: State) -> Iterator[Offer]:
    play, offense, defense = state.play, state.offense, state.offense.other
    if play.step is Step.SETUP:
        for side in (offense, defense):
            if side not in play.set:
                yield _step(f"set_{side}", f"{state.name(side)} set", "set", team=side)
        if not play.set:
            yield _step("set_both", "Both set", "set")
    if state.phase is Phase.KICKOFF:
        if play.step is Step.SETUP and not play.call:
            yield _step("call_onside", "Declare onside", "call", play=Call.ONSIDE)
        if play.step is Step.KICK:
            yield _step(f"catch_{defense}", "Return under way", "catch", team=defense)
        return
    if play.step in (Step.OFFENSE_AUDIBLE, Step.DEFENSE_AUDIBLE):
        offense_turn = play.step is Step.OFFENSE_AUDIBLE
        team, most = (offense, state.rules.limits.audibles) if offense_turn else (defense, play.audibles)
        for figures in range(most + 1):
            label = count(figures, "audible") if figures else "No audible"
            yield _step(f"audible_{figures}", label, "audible", team=team, figures=figures)
    if play.step in BEFORE_THE_CALL:
        for call, label in ((Call.HANDOFF, "Handoff"), (Call.QUARTERBACK, "QB has the ball"), (Call.KEEP, "QB keep")):
            yield _step(f"call_{call}", label, "call", play=call)
    yield from _pass_steps(state)


def _pass_steps(state: State) -> Iterator[Offer]:
    play, passing, offense = state.play, state.rules.passing, state.offense
    if play.step is Step.QUARTERBACK:
        named: dict[str, tuple[str, Method, int | None]] = {
            "attac": ("ATTAC", Method.ATTAC, None),
            "figure": ("To the figure", Method.TO_THE_FIGURE, None),
            "automatic": (f"Within {passing.automatic_within} yards", Method.STICK, passing.automatic_within),
            "stick": ("Stick", Method.STICK, None),
        }
        for name, (label, method, yards) in named.items():
            command = {"type": "receiver", "method": method} | ({} if yards is None else {"yards": yards})
            yield Offer(f"receiver_{name}", label, "step", command, detail={"figures": {"player": offense}})
        yield _step("call_pitch", "Pitch", "call", play=Call.PITCH)
        yield _step("call_scramble", "QB scrambles", "call", play=Call.SCRAMBLE)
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


def _stoppages(state: State) -> Iterator[Offer]:
    for side in Side:
        name = state.name(side)
        yield _offer("timeout", f"timeout_{side}", f"Timeout, {name}", "timeout", team=side)
        if state.rules.timeouts.adds_play and side not in state.play.set:
            label = f"Timeout, {name}, no extra play"
            yield _offer("timeout", f"timeout_{side}_waived", label, "timeout", team=side, add_play=False)
        foul_by = partial(_offer, "penalty", kind="penalty", team=side)
        for foul in Foul:
            yield foul_by(f"{foul}_{side}", foul.words.capitalize(), foul=foul)
        if state.phase is Phase.KICKOFF:
            continue
        yield foul_by(f"too_many_men_{side}_free", "Too many men, play on", foul=Foul.TOO_MANY_MEN, free_play=True)
        if side is not state.offense:
            yield foul_by(f"offside_{side}_free", "Offside, play on", foul=Foul.OFFSIDE, free_play=True)
            spot_foul = foul_by(f"spot_foul_{side}", "Interference, at the spot", foul=Foul.PASS_INTERFERENCE)
            line = state.try_from[1] if state.try_from else state.line
            yield _spotted(spot_foul, state.offense, line, {"player": side}, fumble=False)

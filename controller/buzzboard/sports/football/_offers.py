"""What might be done next. This module only lists candidates: `decide` says which are allowed, and why not."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Unpack

from buzzboard.sports import EMPTY_CONTEXT, Figures, Offer, OfferDetail, PlayContext, Side, tried
from buzzboard.sports.football._commands import COMMANDS
from buzzboard.sports.football._decide import decide
from buzzboard.sports.football._figures import with_figures
from buzzboard.sports.football._fouls import can_commit
from buzzboard.sports.football._game_clock import at
from buzzboard.sports.football._kickoffs import toss_choices
from buzzboard.sports.football._known import fitting
from buzzboard.sports.football._state import State
from buzzboard.sports.football._step_offers import steps
from buzzboard.sports.football._terms import (
    BEFORE_THE_CALL,
    GOAL,
    LIVE_PHASES,
    PERIOD_CAN_END,
    STANDARD_FOULS,
    Call,
    Foul,
    Phase,
    Step,
)
from buzzboard.sports.football._words import period_name, scrambles_left, step_clocks

_USUAL_PUNT = 40
"""Yards, for where the marker starts."""


def offers(state: State, context: PlayContext = EMPTY_CONTEXT) -> list[Offer]:
    state = at(state, context.game_clock)
    found = list(_results(state) if context.amending else fitting(_results(state), state, context))
    if state.phase in LIVE_PHASES:
        found += [*steps(state), *_stoppages(state, context)]
    if state.phase is not Phase.FINAL:
        label = f"Turn the {step_clocks(state)} {'off' if state.clocks else 'on'}"
        found.append(_offer("game", "clocks", label, "clocks", on=not state.clocks))
        found += _of_the_game_clock(state)
    return [with_figures(tried(offer, COMMANDS, partial(decide, state), **_sample(offer)), state) for offer in found]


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


def _noted(offer: Offer, note: str) -> Offer:
    return replace(offer, detail={**offer.detail, "note": note})


_result = partial(_offer, "result")


def _results(state: State) -> Iterator[Offer]:
    if state.phase in (Phase.TOSS, Phase.OVERTIME_TOSS):
        opening = state.phase is Phase.TOSS
        for choice in map(str, toss_choices(state)):
            words = f"go {choice}" if choice in ("first", "second") else choice
            for side in Side:
                label = f"{state.name(side)} won, and {words}"
                command = {"type": "toss", "winner": side, "choice": choice}
                yield Offer(f"toss_{side}_{choice}", label, "result", command, detail={"ends": opening})
    elif state.phase is Phase.KICKOFF:
        yield from _kickoff_results(state)
    elif state.phase is Phase.TRY:
        for kind, words in (("extra_point", "Extra point"), ("two_point", "Two-point try")):
            yield _numbered(_result(f"{kind}_good", f"{words} good", kind, good=True), player=state.offense)
            yield _numbered(_result(f"{kind}_missed", f"{words} no good", kind, good=False), player=state.offense)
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
    for result, label in (("touchback", "Touchback"), ("knee", "Knee")):
        yield _offer(plain, result, label, "kickoff", result=result)
    kicked_out = _offer(plain, "out_of_bounds", "Out of bounds", "kickoff", result="out_of_bounds")
    yield _noted(kicked_out, f"{state.team(kicker).kicks_out} left")
    yield _offer(onside, "onside_failed", "Onside failed", "onside_kick", result="failed")
    recovered = _offer(onside, "onside_recovered", "Onside recovered", "onside_kick", result="recovered")
    yield _spotted(recovered, kicker, rules.onside_range[0], {"player": kicker}, fumble=False)
    taken = _offer(onside, "onside_returned", "Onside returned", "onside_kick", result="returned")
    yield _spotted(taken, receiver, rules.onside.failed_to, figures)
    if state.choosing and state.play.step is Step.SETUP:
        yield _offer("more", "kick_instead", f"{state.name(receiver)} kick instead", "kick_instead")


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
    scramble = _spotted(_offer(rarer, "scramble", "Scramble", "scramble"), offense, line, carried)
    yield (
        scramble
        if state.play.call is Call.SCRAMBLE
        else replace(scramble, detail=scramble.detail | scrambles_left(state))
    )
    picked = _offer(rarer, "intercepted", "Intercepted", "pass", result="intercepted")
    yield _spotted(picked, defense, GOAL - line, {"defender": defense, "passer": offense})
    touchback = _offer(
        "more", "picked_touchback", "Intercepted, touchback", "pass", result="intercepted", touchback=True
    )
    yield _numbered(touchback, defender=defense, passer=offense)
    dropped_back = _offer("more", "drop_back", "Dropped back too far", "sack", drop_back=True)
    yield _numbered(dropped_back, defender=defense, player=offense)
    if state.phase is Phase.SCRIMMAGE:
        if state.play.step is Step.PUNT:
            yield from _after_the_punt(state)
        yield from _punts(state, kicks)
        yield _numbered(_offer(kicks, "field_goal_good", "Field goal good", "field_goal", good=True), player=offense)
        missed = _offer(kicks, "field_goal_missed", "Field goal missed", "field_goal", good=False)
        yield _numbered(missed, player=offense)


def _punts(state: State, group: str) -> Iterator[Offer]:
    """A punt that is returned has two spots, so it is entered as a step and then a result."""
    kicks, offense = state.rules.kicks, state.offense
    may_be_returned = kicks.punt_returns and state.play.step in BEFORE_THE_CALL
    if kicks.punts == "fixed":
        for yards in kicks.punt_yards:
            yield _numbered(_offer(group, f"punt_{yards}", f"Punt {yards}", "punt", yards=yards), player=offense)
            if may_be_returned:
                yield _offer("step", f"punt_away_{yards}", f"Punt {yards}, fielded", "punt_away", yards=yards)
        return
    spotted = partial(_spotted, team=offense, start=min(GOAL, state.line + _USUAL_PUNT), fumble=False)
    yield spotted(
        _offer(group, "punt", "Punt, no return" if kicks.punt_returns else "Punt", "punt"), figures={"player": offense}
    )
    if may_be_returned:
        yield spotted(_offer("step", "punt_away", "Punt, fielded", "punt_away"), figures={"player": offense})


def _after_the_punt(state: State) -> Iterator[Offer]:
    assert state.play.punt_yards is not None
    receivers, caught_on = state.offense.other, GOAL - state.line - state.play.punt_yards
    returned = _result("punt_return", "Return", "punt", result="return")
    yield _spotted(returned, receivers, max(0, caught_on), {"returner": receivers, "defender": state.offense})
    yield _numbered(_result("fair_catch", "Fair catch", "punt", result="fair_catch"), returner=receivers)
    yield _result("punt_downed", "Downed" if caught_on > 0 else "Touchback", "punt", result="downed")


def _of_the_game_clock(state: State) -> Iterator[Offer]:
    if state.time:
        label = f"{'Stop' if state.time.running else 'Start'} the clock"
        yield _offer("game_clock", "game_clock", label, "game_clock", running=not state.time.running)
        if state.phase in PERIOD_CAN_END:
            yield _offer("game_clock", "end_period", f"End the {period_name(state)}", "end_period")


def _own_fouls(state: State, side: Side) -> Iterator[Offer]:
    for foul in state.rules.fouls:
        if can_commit(state, side, foul):
            foul_by = partial(_offer, "penalty", kind="penalty", team=side, foul=foul.key)
            yield _numbered(foul_by(f"foul_{side}_{foul.key}", foul.name), player=side)
            if foul.during_play and state.phase is not Phase.KICKOFF:
                yield foul_by(f"free_play_{side}_{foul.key}", f"{foul.name}, play on", free_play=True)


def _stoppages(state: State, context: PlayContext) -> Iterator[Offer]:
    for side in Side:
        name = state.name(side)
        timeout = _offer("timeout", f"timeout_{side}", f"Timeout, {name}", "timeout", team=side)
        adds_play = state.rules.timeouts.adds_play and not state.rules.timed and side not in state.play.set
        yield _noted(timeout, "no extra play: the board has run") if adds_play and context.runs else timeout
        if adds_play and not context.runs:
            label = f"Timeout, {name}, no extra play"
            yield _offer("timeout", f"timeout_{side}_waived", label, "timeout", team=side, add_play=False)
        foul_by = partial(_offer, "penalty", kind="penalty", team=side)
        for foul in STANDARD_FOULS:
            yield _numbered(foul_by(f"{foul}_{side}", foul.words.capitalize(), foul=foul), player=side)
        yield from _own_fouls(state, side)
        if state.phase is Phase.KICKOFF:
            continue
        yield foul_by(f"too_many_men_{side}_free", "Too many men, play on", foul=Foul.TOO_MANY_MEN, free_play=True)
        if side is not state.offense:
            yield foul_by(f"offside_{side}_free", "Offside, play on", foul=Foul.OFFSIDE, free_play=True)
            spot_foul = foul_by(f"spot_foul_{side}", "Interference, at the spot", foul=Foul.PASS_INTERFERENCE)
            line = state.try_from[1] if state.try_from else state.line
            yield _spotted(spot_foul, state.offense, line, {"player": side}, fumble=False)

"""What is known of the play in hand, and so which results it can still have.

The rules accept any result at any step. Only what is on offer narrows.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from buzzboard.sports import Offer, PlayContext
from buzzboard.sports.football._state import State
from buzzboard.sports.football._terms import Call, Phase, Step
from buzzboard.sports.football._timing import PASS_RUN

PUNT_ENDINGS = ("punt_return", "fair_catch", "punt_downed")
_INTERCEPTIONS = ("intercepted", "picked_touchback")
_PASSES = ("complete", "incomplete", *_INTERCEPTIONS)


def possible_results(state: State) -> tuple[str, ...] | None:
    """The ids of the results that the steps leave, the usual one first. None if they leave all."""
    play = state.play
    if state.phase is Phase.KICKOFF and play.step is Step.CARRY:
        return ("onside_returned",) if play.call is Call.ONSIDE else ("return",)
    if state.phase not in (Phase.SCRIMMAGE, Phase.ONE_PLAY):
        return None
    if play.step is Step.PUNT:
        return PUNT_ENDINGS
    if play.step in (Step.AIM, Step.THROW, Step.RESOLVE):
        return _PASSES
    if play.step is Step.NO_CATCH:
        return ("incomplete",)
    if play.step is not Step.CARRY:
        return None
    if play.carrier:
        return ("complete",) if play.carrier is state.offense else _INTERCEPTIONS
    return ("scramble", "sack") if play.call is Call.SCRAMBLE else ("run",)


def fitting(results: Iterable[Offer], state: State, context: PlayContext) -> Iterator[Offer]:
    """A step is a coach's word, and rules results out. The pass's run may be a slip, so it only sets them aside."""
    possible = possible_results(state)
    passed = PASS_RUN in context.runs and state.phase in (Phase.SCRIMMAGE, Phase.ONE_PLAY)
    for offer in results:
        if possible is None:
            yield replace(offer, group="more") if passed and offer.id not in _PASSES else offer
        elif offer.id in possible:
            yield replace(offer, group="result") if offer.id == possible[0] else offer


def undone_result(context: PlayContext) -> str | None:
    """The id of the spotted result from scrimmage that has just been undone, if one has."""
    command = context.undone or {}
    if command.get("spot") is None or command["type"] not in ("run", "scramble", "sack", "pass"):
        return None
    return str(command.get("result", command["type"]))

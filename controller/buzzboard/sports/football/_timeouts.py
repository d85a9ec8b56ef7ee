"""Timeouts, and turning the clocks on and off."""

from buzzboard.base import Refusal
from buzzboard.sports import Effect
from buzzboard.sports.football._change import Change
from buzzboard.sports.football._commands import SetClocks, Timeout
from buzzboard.sports.football._terms import Call
from buzzboard.sports.football._words import step_clocks


def timeout(change: Change, command: Timeout) -> None:
    state, name = change.state, change.state.name(command.team)
    left, noun = state.team(command.team).timeouts, change.rules.period_noun
    if state.in_overtime:
        raise Refusal("no_timeout", "There are no timeouts in overtime.")
    if state.plays_left == 0:
        raise Refusal("no_timeout", f"The {noun} has no plays left, so it is too late for a timeout.")
    if state.time_is_up:
        raise Refusal("no_timeout", f"The {noun} has no time left, so it is too late for a timeout.")
    if left == 0:
        raise Refusal("no_timeout", f"{name} have no timeouts left this half.")
    if state.play.audibles or state.play.call in (Call.PITCH, Call.SCRAMBLE) or state.play.carrier:
        raise Refusal("no_timeout", "The play has begun, so it is too late for a timeout.")
    change.set_team(command.team, timeouts=left - 1)
    if state.plays_left is None:
        change.tell("timeout", f"Timeout, {name}.", command.team)
        return
    adds = command.add_play and change.rules.timeouts.adds_play and command.team not in state.play.set
    if adds:
        change.set(plays_left=min(state.plays_left + 1, change.rules.most_plays))
    change.tell("timeout", f"Timeout, {name}: {'one play added' if adds else 'no play added'}.", command.team)


def set_clocks(change: Change, command: SetClocks) -> None:
    if change.state.setup.clocks_compulsory and not command.on:
        change.restrict("clocks_compulsory", "This tournament game must be played on the clock.")
    change.effect = Effect.ASIDE
    change.set(clocks=command.on)
    change.tell("clocks", f"{step_clocks(change.state).capitalize()} {'on' if command.on else 'off'}.")

"""Runs, sacks and passes."""

from buzzboard.base import Refusal
from buzzboard.sports.football._change import Change
from buzzboard.sports.football._commands import Carry, Pass, Run, Sack
from buzzboard.sports.football._enums import GOAL, Call, Coin, PassResult
from buzzboard.sports.football._events import Loss, PlayKind
from buzzboard.sports.football._outcomes import end_carry, lose_ball, new_series, next_down, whole_yard
from buzzboard.sports.football._periods import use_play
from buzzboard.sports.football._restrictions import why_must_kick, why_no_scramble
from buzzboard.sports.football._text import gain_text, name_of, the_yard_line


def fumble_text(command: Carry, reached: int) -> str:
    return " Fumble, heads: they keep it." if command.fumble is Coin.HEADS and reached < GOAL else ""


def spend_scramble(change: Change) -> None:
    offense = change.state.offense
    if change.rules.scrambles_limited:
        change.set_team(offense, scrambles=max(0, change.state.team(offense).scrambles - 1))


def _snap(change: Change) -> None:
    change.restrict("fourth_down", why_must_kick(change.state))
    use_play(change)


def _advance(change: Change, command: Carry, spot: float, kind: PlayKind, verb: str, passer: str | None = None) -> None:
    state, reached = change.state, whole_yard(spot)
    offense, yards = state.offense, reached - state.line
    player = command.player if kind is PlayKind.SACK else change.carrier(command)
    text = f"{name_of(state, offense, player)}: {verb} for {gain_text(yards)}"
    text += f", to {the_yard_line(state, offense, reached)}.{fumble_text(command, reached)}"
    change.log_play(kind, offense, text, yards, player=player, passer=passer, defender=command.defender)
    end_carry(change, offense, spot, command.fumble, player, snapped=True)


def run(change: Change, command: Run) -> None:
    _snap(change)
    # A scramble that was called as a step has already been deducted.
    if command.type == "scramble" and change.before.play.call is not Call.SCRAMBLE:
        change.restrict("scramble", why_no_scramble(change.state))
        spend_scramble(change)
    _advance(change, command, command.spot, PlayKind(command.type), command.type)


def sack(change: Change, command: Sack) -> None:
    _snap(change)
    line = change.state.line
    if command.spot is None:
        _advance(change, command, line - change.rules.passing.drop_back_sack, PlayKind.SACK, "drop-back sack")
    elif whole_yard(command.spot) > line:
        raise Refusal("sack_gain", "A sack cannot gain ground: enter a scramble or a run.")
    else:
        _advance(change, command, command.spot, PlayKind.SACK, "sacked")


def pass_(change: Change, command: Pass) -> None:
    _snap(change)
    state = change.state
    if command.result is PassResult.INTERCEPTED:
        _interception(change, command)
    elif command.spot is not None:
        _advance(change, command, command.spot, PlayKind.COMPLETE, "pass caught", command.passer)
    else:
        text = f"{name_of(state, state.offense, command.passer)}: pass incomplete."
        change.log_play(PlayKind.INCOMPLETE, state.offense, text, player=change.carrier(command), passer=command.passer)
        next_down(change, state.line)


def _interception(change: Change, command: Pass) -> None:
    state, offense, defense = change.state, change.state.offense, change.state.offense.other
    defender = command.defender or state.play.interceptor
    ending = "for a touchback."
    if command.spot is not None:
        reached = whole_yard(command.spot)
        ending = f"and returned to {the_yard_line(state, defense, reached)}.{fumble_text(command, reached)}"
    text = f"{name_of(state, offense, command.passer)}: pass picked off by {name_of(state, defense, defender)} {ending}"
    change.log_play(PlayKind.INTERCEPTED, offense, text, passer=command.passer, defender=defender)
    lose_ball(change, offense, Loss.INTERCEPTION, "Interception.")
    if command.spot is None:
        new_series(change, defense, change.rules.kickoff.touchback_to)
    else:
        end_carry(change, defense, command.spot, command.fumble, defender, snapped=False)

"""The toss, kickoffs, free kicks and onside kicks."""

from buzzboard.base import Refusal
from buzzboard.sports.football._change import Change
from buzzboard.sports.football._commands import (
    Carry,
    KickInstead,
    Kickoff,
    KickoffResult,
    OnsideKick,
    OnsideResult,
    Toss,
    TossChoice,
)
from buzzboard.sports.football._events import PlayKind
from buzzboard.sports.football._outcomes import carry, new_series, whole_yard
from buzzboard.sports.football._periods import enter, first_down, use_play
from buzzboard.sports.football._restrictions import kicking_onside, kicking_out
from buzzboard.sports.football._scrimmage import fumble_kept
from buzzboard.sports.football._state import Overtime, State
from buzzboard.sports.football._terms import Phase, Step
from buzzboard.sports.football._words import the_yard_line, who

_CHOICE_WORDS = {
    TossChoice.RECEIVE: "receive",
    TossChoice.KICK: "kick off",
    TossChoice.FIRST: "take the ball first",
    TossChoice.SECOND: "take the ball second",
    TossChoice.DEFER: "choose in the second half",
}
_IN_SUDDEN_DEATH = {TossChoice.FIRST: TossChoice.RECEIVE, TossChoice.SECOND: TossChoice.KICK}


def toss_choices(state: State) -> tuple[TossChoice, ...]:
    if state.phase is Phase.OVERTIME_TOSS and not state.in_sudden_death:
        return TossChoice.FIRST, TossChoice.SECOND
    may_defer = state.rules.toss.defer and state.phase is Phase.TOSS
    return (TossChoice.RECEIVE, TossChoice.KICK, *((TossChoice.DEFER,) if may_defer else ()))


def toss(change: Change, command: Toss) -> None:
    state, winner, choices = change.state, command.winner, toss_choices(change.state)
    choice = _IN_SUDDEN_DEATH.get(command.choice, command.choice) if state.in_sudden_death else command.choice
    if choice not in choices:
        raise Refusal("wrong_choice", f"The winner of this toss chooses {' or '.join(map(repr, map(str, choices)))}.")
    has_ball = winner if choice is choices[0] else winner.other
    change.tell("toss", f"{state.name(winner)} win the toss and will {_CHOICE_WORDS[choice]}.", winner)
    if state.in_overtime and not state.in_sudden_death:
        change.set(overtime=Overtime(first=has_ball))
        first_down(change, has_ball, change.rules.overtime.start_from)
        return
    deferred = choice is TossChoice.DEFER
    enter(change, Phase.KICKOFF, possession=has_ball.other, choosing=deferred)
    change.set(left_end=command.left_end or state.left_end)
    if not state.in_overtime:
        chooser = winner if deferred else winner.other
        change.set(opening_receiver=has_ball, second_half_choice=chooser if change.rules.toss.defer else None)


def kick_instead(change: Change, _: KickInstead) -> None:
    """A team with the choice nearly always receives, so that takes no tap."""
    state, chooser = change.state, change.state.offense.other
    if not state.choosing or state.play.step is not Step.SETUP:
        raise Refusal("no_choice", "Only a team with the choice for this half can kick instead, before both are set.")
    enter(change, Phase.KICKOFF, possession=chooser)
    if state.quarter == 1:
        change.set(opening_receiver=chooser.other)
    change.tell("toss", f"{state.name(chooser)} choose to kick off.", chooser)


def kickoff(change: Change, command: Kickoff) -> None:
    state, rules = change.state, change.rules.kickoff
    kicker, receiver = state.offense, state.offense.other
    if command.spot is not None:
        _return(change, command, command.spot, "free kick" if state.free_kick else "kickoff")
        return
    if command.result is KickoffResult.KNEE:
        use_play(change)
        ball_on, text = rules.knee_to, f"{state.name(receiver)} take a knee"
    elif command.result is KickoffResult.TOUCHBACK:
        ball_on, text = rules.touchback_to, "Touchback"
    else:
        change.restrict("kick_out_of_bounds", kicking_out(state))
        change.set_team(kicker, kicks_out=max(0, state.team(kicker).kicks_out - 1))
        ball_on, text = rules.out_of_bounds_to, f"{state.name(kicker)} kick out of bounds"
    change.played(PlayKind.KICKOFF, kicker, f"{text}: ball on {the_yard_line(state, receiver, ball_on)}.")
    new_series(change, receiver, ball_on)


def onside_kick(change: Change, command: OnsideKick) -> None:
    state, kicker = change.state, change.state.offense
    change.restrict("onside_kick", kicking_onside(state))
    if command.spot is None:
        team, ball_on, text = kicker.other, change.rules.onside.failed_to, "The onside kick fails: ball on"
    elif command.result is OnsideResult.RETURNED:
        _return(change, command, command.spot, "onside kick")
        return
    else:
        near, far = change.rules.onside_range
        if not near <= command.spot <= far:
            between = f"{the_yard_line(state, kicker, near)} and {the_yard_line(state, kicker, far)}"
            raise Refusal("onside_distance", f"An onside kick is recovered between {between}; any other has failed.")
        team, ball_on = kicker, whole_yard(command.spot)
        text = f"{who(state, kicker, command.player)} recover their onside kick at"
    use_play(change)
    change.played(PlayKind.ONSIDE_KICK, kicker, f"{text} {the_yard_line(state, team, ball_on)}.")
    new_series(change, team, ball_on)


def _return(change: Change, command: Carry, spot: float, kick: str) -> None:
    state, receiver, reached = change.state, change.state.offense.other, whole_yard(spot)
    use_play(change)
    text = f"{who(state, receiver, command.player)}: {kick} returned to {the_yard_line(state, receiver, reached)}."
    # A kickoff is fielded on the goal line. Where an onside kick was picked up is not entered, so it earns no yards.
    kind, yards = (PlayKind.KICK_RETURN, reached) if isinstance(command, Kickoff) else (PlayKind.ONSIDE_KICK, 0)
    text += fumble_kept(command, reached)
    change.played(kind, receiver, text, yards, player=command.player, defender=command.defender)
    carry(change, receiver, spot, command.fumble, command.player, snapped=False)

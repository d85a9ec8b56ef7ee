"""The toss, kickoffs, free kicks and onside kicks."""

from buzzboard.common import Refusal
from buzzboard.football._change import Change
from buzzboard.football._commands import Carry, Kickoff, KickoffResult, OnsideKick, OnsideResult, Toss, TossChoice
from buzzboard.football._events import PlayKind
from buzzboard.football._outcomes import carry, new_series, whole_yard
from buzzboard.football._periods import enter, first_down, use_play
from buzzboard.football._restrictions import kicking_onside, kicking_out
from buzzboard.football._scrimmage import fumble_kept
from buzzboard.football._state import Overtime
from buzzboard.football._terms import Phase
from buzzboard.football._words import who, yard_line

_CHOICE_WORDS = {
    TossChoice.RECEIVE: "receive",
    TossChoice.KICK: "kick off",
    TossChoice.FIRST: "take the ball first",
    TossChoice.SECOND: "take the ball second",
}


def toss(change: Change, command: Toss) -> None:
    overtime = change.state.phase is Phase.OVERTIME_TOSS
    take, give = (TossChoice.FIRST, TossChoice.SECOND) if overtime else (TossChoice.RECEIVE, TossChoice.KICK)
    if command.choice not in (take, give):
        raise Refusal("wrong_choice", f"The winner of this toss chooses '{take}' or '{give}'.")
    has_ball = command.winner if command.choice is take else command.winner.other
    text = f"{change.state.name(command.winner)} win the toss and will {_CHOICE_WORDS[command.choice]}."
    change.tell("toss", text, command.winner)
    if overtime:
        change.set(overtime=Overtime(first=has_ball))
        first_down(change, has_ball, change.rules.overtime.start_from)
    else:
        left_end = command.left_end or change.state.left_end
        enter(change, Phase.KICKOFF, possession=has_ball.other, opening_receiver=has_ball, left_end=left_end)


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
    change.played(PlayKind.KICKOFF, kicker, f"{text}: ball on the {yard_line(state, receiver, ball_on)}.")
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
            between = f"the {yard_line(state, kicker, near)} and the {yard_line(state, kicker, far)}"
            raise Refusal("onside_distance", f"An onside kick is recovered between {between}; any other has failed.")
        team, ball_on = kicker, whole_yard(command.spot)
        text = f"{who(state, kicker, command.player)} recover their onside kick at"
    use_play(change)
    change.played(PlayKind.ONSIDE_KICK, kicker, f"{text} the {yard_line(state, team, ball_on)}.")
    new_series(change, team, ball_on)


def _return(change: Change, command: Carry, spot: float, kick: str) -> None:
    state, receiver, reached = change.state, change.state.offense.other, whole_yard(spot)
    use_play(change)
    text = f"{who(state, receiver, command.player)}: {kick} returned to the {yard_line(state, receiver, reached)}."
    # A kickoff is fielded on the goal line. Where an onside kick was picked up is not entered, so it earns no yards.
    kind, yards = (PlayKind.KICK_RETURN, reached) if isinstance(command, Kickoff) else (PlayKind.ONSIDE_KICK, 0)
    text += fumble_kept(command, reached)
    change.played(kind, receiver, text, yards, player=command.player, defender=command.defender)
    carry(change, receiver, spot, command.fumble, command.player, snapped=False)

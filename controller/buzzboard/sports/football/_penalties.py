"""Fouls, and walking them off."""

from buzzboard.base import Refusal, count
from buzzboard.sports import Effect, Side
from buzzboard.sports.football._change import Change
from buzzboard.sports.football._commands import Penalty
from buzzboard.sports.football._enums import GOAL, STANDARD_FOULS, Foul, Phase
from buzzboard.sports.football._outcomes import kick_off_next, log_penalty, move_chains, next_down, walk_off, whole_yard
from buzzboard.sports.football._periods import use_play
from buzzboard.sports.football._rules import FoulRule, foul_rule
from buzzboard.sports.football._state import Flag, State

MAX_KICKOFF_FOULS = 20


def penalty(change: Change, command: Penalty) -> None:
    state, foul, rule = change.state, command.foul, foul_rule(change.rules, command.foul)
    by_defense = command.team is not state.offense
    flag = Flag(command.team, foul, state.phase)
    named = f"Flag on {state.name(command.team)}: {rule.name}"
    if state.flag:
        raise Refusal("flag_down", "A flag is already down: enter the free play's result, or undo the flag.")
    if not can_commit(state, command.team, rule):
        raise Refusal("wrong_team", f"{rule.name} is called only on the {rule.by}, in a play from scrimmage or a try.")
    if command.spot is not None and not (foul == Foul.PASS_INTERFERENCE and by_defense):
        raise Refusal("spot_foul", "Only the defense's pass interference can be taken at the spot.")
    if state.phase is Phase.KICKOFF:
        if foul == Foul.PASS_INTERFERENCE:
            raise Refusal("no_pass", "There is no pass to interfere with on a kickoff.")
        if command.free_play:
            raise Refusal("no_free_play", "A foul at a kickoff needs no free play: it is walked off after the kick.")
        if len(state.kickoff_fouls) == MAX_KICKOFF_FOULS:
            raise Refusal("too_many_fouls", f"{MAX_KICKOFF_FOULS} fouls already await the next series.")
        # Delay of game starts the setup again. Any other flag leaves a kickoff that has been run as it is.
        change.effect = Effect.RESULT if foul == Foul.DELAY_OF_GAME else Effect.ASIDE
        change.set(kickoff_fouls=(*state.kickoff_fouls, flag))
        change.log("flag", f"{named}, to be walked off after the kick.", command.team)
    elif command.free_play:
        if foul not in STANDARD_FOULS:
            if not rule.during_play:
                raise Refusal("no_free_play", f"{rule.name} gives no free play: it does not happen during one.")
        elif not (foul == Foul.TOO_MANY_MEN or (foul == Foul.OFFSIDE and by_defense)):
            raise Refusal("no_free_play", "Only too many men, or the defense offside, gives a free play.")
        change.effect = Effect.ASIDE
        change.set(flag=flag)
        change.log("flag", f"{named}. Free play.", command.team)
    else:
        enforce(change, flag, uses_play=rule.during_play, spot=command.spot, player=command.player)


def enforce(
    change: Change, flag: Flag, *, uses_play: bool, spot: float | None = None, player: str | None = None
) -> None:
    state = change.state
    by_defense = flag.team is not state.offense
    foul = foul_rule(change.rules, flag.foul)
    yards, down_lost = foul.yards, foul.loss_of_down and not by_defense

    def moved(ball_on: int) -> int:
        if spot is not None:
            return max(1, min(GOAL - 1, whole_yard(spot)))
        return walk_off(ball_on, yards if by_defense else -yards)

    line = state.try_from[1] if state.try_from else state.line
    ball_on = moved(line)
    if by_defense and ball_on < line:
        raise Refusal("spot_foul", "That spot is behind the line: take the yards instead.")
    distance = abs(ball_on - line)
    detail = count(distance, "yard")
    if spot is not None:
        detail += " to the spot"
    elif distance != yards:
        detail += ", half the distance"
    if state.try_from and down_lost:
        log_penalty(change, flag.team, foul, 0, "and the try fails", player)
        change.play_is_over = True
        kick_off_next(change, state.offense)
        return
    log_penalty(change, flag.team, foul, distance, f"{detail}, and loss of down" if down_lost else detail, player)
    if state.try_from:
        change.set(try_from=(moved(state.try_from[0]), ball_on))
        return
    if uses_play:
        use_play(change)
        change.play_is_over = not by_defense  # The defense cannot run out the clock by fouling.
    if down_lost:
        next_down(change, ball_on)
    elif state.phase is Phase.ONE_PLAY:
        change.set(ball_on=ball_on)
    elif by_defense and (foul.first_down or ball_on >= state.line_to_gain):
        move_chains(change, ball_on)
    else:
        change.set(ball_on=ball_on, to_go=state.line_to_gain - ball_on)


def can_commit(state: State, team: Side, foul: FoulRule) -> bool:
    """Whether `team` can commit this foul now. At a kickoff neither team counts as the offense or the defense."""
    role = "offense" if team is state.offense else "defense"
    return foul.by == "either" or (foul.by == role and state.phase is not Phase.KICKOFF)

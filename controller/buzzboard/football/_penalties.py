"""Fouls, and walking them off."""

from buzzboard.common import Refusal, count
from buzzboard.football._change import Change
from buzzboard.football._commands import Penalty
from buzzboard.football._outcomes import move_chains, penalised, walk_off, whole_yard
from buzzboard.football._periods import use_play
from buzzboard.football._state import Flag
from buzzboard.football._terms import GOAL, Foul, Phase
from buzzboard.sport import Effect

MAX_KICKOFF_FOULS = 20


def penalty(change: Change, command: Penalty) -> None:
    state, foul = change.state, command.foul
    by_defense = command.team is not state.offense
    flag = Flag(command.team, foul, state.phase)
    named = f"Flag on {state.name(command.team)}: {foul.words}"
    if state.flag:
        raise Refusal("flag_down", "A flag is already down: enter the free play's result, or undo the flag.")
    if command.spot is not None and not (foul is Foul.PASS_INTERFERENCE and by_defense):
        raise Refusal("spot_foul", "Only the defense's pass interference can be taken at the spot.")
    if state.phase is Phase.KICKOFF:
        if foul is Foul.PASS_INTERFERENCE:
            raise Refusal("no_pass", "There is no pass to interfere with on a kickoff.")
        if command.free_play:
            raise Refusal("no_free_play", "A foul at a kickoff needs no free play: it is walked off after the kick.")
        if len(state.kickoff_fouls) == MAX_KICKOFF_FOULS:
            raise Refusal("too_many_fouls", f"{MAX_KICKOFF_FOULS} fouls already await the next series.")
        # Delay of game starts the setup again. Any other flag leaves a kickoff that has been run as it is.
        change.effect = Effect.RESULT if foul is Foul.DELAY_OF_GAME else Effect.ASIDE
        change.set(kickoff_fouls=(*state.kickoff_fouls, flag))
        change.tell("flag", f"{named}, to be walked off after the kick.", command.team)
    elif command.free_play:
        if not (foul is Foul.TOO_MANY_MEN or (foul is Foul.OFFSIDE and by_defense)):
            raise Refusal("no_free_play", "Only too many men, or the defense offside, gives a free play.")
        change.effect = Effect.ASIDE
        change.set(flag=flag)
        change.tell("flag", f"{named}. Free play.", command.team)
    else:
        enforce(change, flag, uses_play=foul is Foul.PASS_INTERFERENCE, spot=command.spot, player=command.player)


def enforce(
    change: Change, flag: Flag, *, uses_play: bool, spot: float | None = None, player: str | None = None
) -> None:
    state = change.state
    by_defense = flag.team is not state.offense
    yards: int = getattr(change.rules.penalty_yards, flag.foul)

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
    penalised(change, flag.team, flag.foul, distance, detail, player)
    if state.try_from:
        change.set(try_from=(moved(state.try_from[0]), ball_on))
        return
    if uses_play:
        use_play(change)
    if state.phase is Phase.ONE_PLAY:
        change.set(ball_on=ball_on)
    elif by_defense and (flag.foul is Foul.PASS_INTERFERENCE or ball_on >= state.line_to_gain):
        move_chains(change, ball_on)
    else:
        change.set(ball_on=ball_on, to_go=state.line_to_gain - ball_on)

"""What the console shows besides the offers."""

from buzzboard.sports import EMPTY_CONTEXT, Guide, Member, PlayContext, Side
from buzzboard.sports.football._game_clock import at
from buzzboard.sports.football._limits import limits
from buzzboard.sports.football._pad import Pad, pad
from buzzboard.sports.football._state import State
from buzzboard.sports.football._terms import LIVE_PHASES, Phase, Step
from buzzboard.sports.football._timing import switch_holder
from buzzboard.sports.football._words import gain, the_yard_line


class FootballGuide(Guide):
    limits: dict[str, list[str]]
    """What people judge by eye at this step: headings, each with its lines."""
    rosters: dict[Side, tuple[Member, ...]]
    pad: Pad


def guide(state: State, context: PlayContext = EMPTY_CONTEXT) -> FootballGuide:
    state = at(state, context.game_clock)
    return {
        "prompt": _prompt(state),
        "limits": limits(state),
        "rosters": {side: state.squad(side).roster for side in Side},
        "pad": pad(state, context),
    }


_PROMPTS = {
    Step.OFFENSE_AUDIBLE: "{offense} may audible.",
    Step.DEFENSE_AUDIBLE: "{defense} may answer the audible.",
    Step.CALL: "{offense} call the play.",
    Step.QUARTERBACK: "{offense} hold the switch. Stop the board to pass, pitch or scramble.",
    Step.AIM: "{offense} place the target and the passer.",
    Step.THROW: "{offense} throw.",
    Step.RESOLVE: "Pivot, then either coach runs the board. No catch in time is incomplete.",
    Step.NO_CATCH: "That pass cannot be caught.",
    Step.CARRY: "{switch} hold the switch until the whistle.",
    Step.PUNT: "{defense} may return the punt. {switch} hold the switch.",
}


def _prompt(state: State) -> str:
    if state.phase in (Phase.TOSS, Phase.OVERTIME_TOSS):
        return f"{state.setup.away.name} call the toss. Who won it?"
    if state.phase not in LIVE_PHASES:
        return state.last_play or ""
    offense, defense = state.name(state.offense), state.name(state.offense.other)
    if template := _PROMPTS.get(state.play.step):
        return template.format(offense=offense, defense=defense, switch=state.name(switch_holder(state) or Side.HOME))
    if state.phase is Phase.KICKOFF:
        return f"{offense} kick to {defense}. The first press gives the timed run, and later ones the return."
    if state.try_from:
        kick, play = (the_yard_line(state, state.offense, line) for line in state.try_from)
        return f"{offense} kick from {kick}, or go for two from {play}."
    if state.phase is Phase.ONE_PLAY and state.overtime and state.offense is not state.overtime.first:
        yards = state.overtime.first_gain
        return f"{offense} must beat {'a lost ball' if yards is None else gain(yards)}."
    return "Free play: run it, then enter the result." if state.flag else "Run the play, then enter the result."

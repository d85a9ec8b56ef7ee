"""What the console shows besides the offers."""

from buzzboard.sports import EMPTY_CONTEXT, Guide, Member, PlayContext, Side
from buzzboard.sports.football._console_layout import Pad, pad
from buzzboard.sports.football._enums import LIVE_PHASES, Call, Phase, Step
from buzzboard.sports.football._game_clock import at
from buzzboard.sports.football._state import State
from buzzboard.sports.football._text import gain, the_yard_line
from buzzboard.sports.football._timing import switch_holder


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


_CARRY = {
    "The carry": [
        "Any touch of bases is a tackle. Spot the front of the carrier's base.",
        "It is a fumble if a free defender topples the carrier while the board runs.",
        "Leave fallen figures where they lie until the whistle.",
    ]
}
_INTERCEPTION = {
    "An interception": [
        "A free interceptor must return the ball, unless he takes a touchback in the end zone.",
        "Of his team he alone pivots. Then the passing team pivots anyone free.",
    ]
}


def limits(state: State) -> dict[str, list[str]]:
    """Headings, each with its lines."""
    if state.phase not in LIVE_PHASES:
        return {}
    step = state.play.step
    if state.phase is Phase.KICKOFF:
        return _kickoff(state)
    if step is Step.SETUP:
        return _formations(state) | _quarterback(state) | _passing(state) | _INTERCEPTION
    if step in (Step.OFFENSE_AUDIBLE, Step.DEFENSE_AUDIBLE, Step.CALL):
        turns = f"The offense turns up to {state.rules.limits.audibles} figures where they stand."
        return {"Audibles": [turns, "The defense may then turn as many."]} | _formations(state)
    if step is Step.PUNT:
        return _CARRY
    if step is Step.CARRY:
        return _CARRY | (_INTERCEPTION if state.play.carrier is state.offense.other else {})
    return (_quarterback(state) if step is Step.QUARTERBACK else {}) | _passing(state) | _INTERCEPTION


def _kickoff(state: State) -> dict[str, list[str]]:
    rules = state.rules
    lines = [
        f"At least one kicker stands on his {rules.kickoff.kick_from}, and one receiver on the "
        f"{rules.kickoff.receivers_from}.",
        f"The return marker goes on the goal line, at most {rules.limits.base_length} yards outside the hashes.",
        "After the timed run the receivers pivot first: the returner, and anyone free inside their "
        f"{rules.limits.return_pivots_inside}. Then the free kickers pivot.",
        "It is a touchback as soon as any figure of the kickers touches the end zone or the return marker.",
    ]
    onside = [
        f"The kick travels {rules.onside.min_yards} to {rules.onside.max_yards} yards and touches no figure.",
        "Everyone may pivot, the receivers first. The first front of a base on the ball has it.",
    ]
    return {"Onside kick": onside, "Kickoff": lines[:1]} if state.play.call is Call.ONSIDE else {"Kickoff": lines}


def _formations(state: State) -> dict[str, list[str]]:
    by = state.rules.limits
    return {
        "Offense": [
            "A series starts in the middle of the field; later plays go there or to the nearer hash.",
            f"Exactly {by.on_the_line} on the line, balanced around the center.",
            f"Linemen and tight ends evenly spaced, from {by.min_gap} yd to a base width apart.",
            f"A slot receiver within {by.slot_depth} yd of the line; the backfield within {by.backfield_depth}.",
            f"The QB at least {by.quarterback_depth} yd behind the center.",
            f"At most {by.backs} backs, at least {by.back_depth} yd deep and {by.base_length} behind the QB.",
            "A blocker figure at tight end needs a receiver's number. He stays on the line through the audibles, "
            "within a base width of the next lineman, and not behind a teammate.",
        ],
        "Defense": [
            f"At least {by.min_gap} yd off the line and {by.min_gap} apart, and at most {by.defense_depth} deep.",
            f"{by.base_length} yd between two figures in line.",
        ],
    }


def _quarterback(state: State) -> dict[str, list[str]]:
    return {
        "The quarterback": [
            f"Dropping back more than {state.rules.passing.max_drop_back} yd is a sack.",
            f"A pitch: within {state.rules.limits.pitch} yd helmet to helmet, nobody between, the QB behind the line.",
        ]
    }


def _passing(state: State) -> dict[str, list[str]]:
    by, passing = state.rules.limits, state.rules.passing
    return {
        "A pass": [
            f"A receiver within {passing.automatic_within} yd of the QB has caught it.",
            f"Sticks: short to {passing.short_stick_to} yd, medium to {passing.medium_stick_to}, long beyond.",
            f"The target: at least {by.target_downfield} yd downfield or aside, or {by.target_comeback} for a "
            "comeback or behind the line. A comeback is dead where it is caught.",
            "The offense pivots only the receiver; the defense pivots anyone free.",
            f"No interference within {by.base_length} yd of the ball, or from behind.",
            "A receiver who has been out of bounds cannot catch it, even if he has come back in.",
        ]
    }

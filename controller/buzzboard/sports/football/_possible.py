"""What makes a state possible. Corrections are held to this, and the tests hold every state to it."""

from collections.abc import Iterator

from buzzboard.sports import Side
from buzzboard.sports.football._state import State
from buzzboard.sports.football._terms import GOAL, DecidedBy, Phase

MAX_SCORE = 999
_PARTS = {
    "possession": "team with the ball",
    "ball_on": "yard line for the ball",
    "down": "down",
    "to_go": "distance to go",
    "winner": "winner",
    "decided_by": "way in which it was decided",
}
_PHASES = {
    Phase.TOSS: "the coin toss",
    Phase.KICKOFF: "a kickoff",
    Phase.SCRIMMAGE: "a play from scrimmage",
    Phase.TRY: "a try",
    Phase.OVERTIME_TOSS: "the overtime toss",
    Phase.ONE_PLAY: "a one-play round",
    Phase.FINAL: "a final",
}

MEANINGFUL: dict[Phase, tuple[str, ...]] = {
    Phase.TOSS: (),
    Phase.KICKOFF: ("possession",),
    Phase.SCRIMMAGE: ("possession", "ball_on", "down", "to_go"),
    Phase.TRY: ("possession",),
    Phase.OVERTIME_TOSS: (),
    Phase.ONE_PLAY: ("possession", "ball_on"),
    Phase.FINAL: ("winner", "decided_by"),
}


def impossible(state: State) -> str | None:
    """The first reason why no game could be in this state."""
    return next((reason for holds, reason in _conditions(state) if not holds), None)


def _conditions(state: State) -> Iterator[tuple[bool, str]]:
    rules, phase, in_overtime = state.rules, state.play_phase, state.in_overtime
    level = state.home.score == state.away.score
    tied = phase is Phase.FINAL and state.decided_by is DecidedBy.TIE
    if tied:
        yield rules.overtime.ties, "these rules allow no tie"
        yield level and state.winner is None, "a tie has a level score and no winner"
    elif phase is Phase.FINAL and level:
        tie_broken = in_overtime and state.decided_by not in (None, DecidedBy.POINTS)
        yield tie_broken, "a level game ends only in overtime, with a winner and how it was decided"
    for name, words in _PARTS.items():
        needed = name in MEANINGFUL[phase] and not (tied and name == "winner")
        yield (
            (getattr(state, name) is not None) == needed,
            f"{_PHASES[phase]} {'needs a' if needed else 'has no'} {words}",
        )
    if state.winner and not level:
        ahead = state.deficit(state.winner) < 0 and state.decided_by is DecidedBy.POINTS
        yield ahead, "the team with more points is the winner, on points"
    if state.ball_on is not None:
        yield 1 <= state.ball_on < GOAL, "the ball is on a yard line from 1 to 99"
    if state.down is not None:
        yield 1 <= state.down <= rules.downs, f"the down is 1 to {rules.downs}"
        yield state.line < state.line_to_gain <= GOAL, f"from there, the yards to go are 1 to {GOAL - state.line}"
    yield phase is Phase.KICKOFF or not state.free_kick, "only a kickoff can be a free kick"
    yield phase is not Phase.TOSS or state.quarter == 1, f"the toss comes before the 1st {rules.period_noun}"
    if state.in_sudden_death:
        yield phase not in (Phase.TRY, Phase.ONE_PLAY), f"sudden death does not have {_PHASES[phase]}"
        yield level or phase is Phase.FINAL, "sudden death goes on only while the score is level"
    else:
        yield phase is not Phase.KICKOFF or not in_overtime, "overtime has no kickoffs"
    if phase in (Phase.OVERTIME_TOSS, Phase.ONE_PLAY):
        yield in_overtime and level, f"{_PHASES[phase]} needs quarter 5 and a level score"
    yield from _of_the_period(state)
    for side in Side:
        team = state.team(side)
        for words, value, most in (
            ("timeouts", team.timeouts, rules.timeouts.per_half),
            ("scrambles", team.scrambles, max(rules.scrambles_per_half, rules.overtime.scrambles)),
            ("kicks out of bounds", team.kicks_out, rules.kickoff.out_of_bounds_per_game),
            ("points", team.score, MAX_SCORE),
        ):
            yield 0 <= value <= most, f"{state.name(side)} can have 0 to {most} {words}"


def _of_the_period(state: State) -> Iterator[tuple[bool, str]]:
    rules = state.rules
    if state.in_overtime:
        yield state.plays_left is None, "overtime has no play clock"
        yield state.time is None, "overtime has no game clock"
    elif rules.timed:
        yield state.plays_left is None, "a timed game counts no plays"
        in_range = state.time is not None and 0 <= state.time.seconds_left <= rules.period_seconds
        yield in_range, f"the time left is 0:00 to {rules.game_clock.minutes}:00"
    else:
        yield state.time is None, "this game counts plays, and has no game clock"
        fewest = 0 if state.play_phase in (Phase.TRY, Phase.FINAL) else 1
        in_range = state.plays_left is not None and fewest <= state.plays_left <= rules.most_plays
        yield in_range, f"the plays left are {fewest} to {rules.most_plays}"

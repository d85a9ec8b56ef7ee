"""Games under other leagues' rules."""

from tests.rig.games import NEW_GAME, TOUCHBACK
from tests.rig.referee import Referee

TOSS = {"type": "toss", "winner": "home", "choice": "receive"}
END_PERIOD = {"type": "end_period"}


def new_game(ruleset="timed-halves", **football):
    return Referee(NEW_GAME | {"ruleset": ruleset, "rules": {"football": football}})


def scrimmage(ruleset="timed-halves", **football):
    """Bears' ball, 1st and 10 on their own 20."""
    return new_game(ruleset, **football).play(TOSS, TOUCHBACK)


def at(seconds_left, command, **more):
    return command | {"clock": {"seconds_left": seconds_left, **more}}


def foul(team, name, **more):
    return {"type": "penalty", "team": team, "foul": name, **more}

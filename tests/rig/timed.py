"""Commands for timed games."""

from tests.rig.games import KICKOFF, NEW_GAME, TOUCHBACK

TIMED = NEW_GAME | {"ruleset": "timed-halves"}
TIMED_KICKOFF = (TIMED, KICKOFF[1])
TIMED_SCRIMMAGE = (*TIMED_KICKOFF, TOUCHBACK)
"""The kickoff has started the clock, at 30:00."""
START = {"type": "game_clock", "running": True}
STOP = {"type": "game_clock", "running": False}

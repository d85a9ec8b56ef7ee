"""Commands that many tests begin with."""

NEW_GAME = {"type": "new_game", "home": {"name": "Bears"}, "away": {"name": "Lions"}}
KICKOFF = (NEW_GAME, {"type": "toss", "winner": "home", "choice": "receive"})
TOUCHBACK = {"type": "kickoff", "result": "touchback"}
SCRIMMAGE = (*KICKOFF, TOUCHBACK)
"""Bears' ball, 1st and 10 on their own 20."""
INCOMPLETE = {"type": "pass", "result": "incomplete"}
UNDO = {"type": "undo"}


def run(spot, **more):
    return {"type": "run", "spot": spot, **more}


def correct(**fields):
    return {"type": "correct", "reason": "set the scene", **fields}


def ending(home, away):
    """From a scrimmage to the end of regulation, at this score."""
    return correct(quarter=4, plays_left=1, down=1, home_score=home, away_score=away), INCOMPLETE

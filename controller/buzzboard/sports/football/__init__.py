"""The rules of electric football. Pure.

`_decide` routes a command to the module for its kind of change. Those modules say where the ball went, `_outcomes`
says what that means, and `_periods` moves the game between periods, overtime and the final. In a timed game each
command brings the game clock's reading, and `_game_clock` says whether the clock then runs.
"""

from buzzboard.sports.football._rules import Rules
from buzzboard.sports.football._sport import Football
from buzzboard.sports.football._statistics import Total

__all__ = ["Football", "Rules", "Total"]

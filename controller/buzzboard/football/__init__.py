"""The rules of electric football. Pure.

`_decide` routes a command to the module for its kind of change. Those modules say where the ball went, `_outcomes`
says what that means, and `_periods` moves the game between quarters, overtime and the final.
"""

from buzzboard.football._rules import Rules
from buzzboard.football._sport import Football
from buzzboard.football._statistics import Total

__all__ = ["Football", "Rules", "Total"]

"""The rules of electric football. Pure.

`_decide` routes a command to the module for its kind of change. Those modules say where the ball went, `_outcomes` says
what that means, and `_periods` moves the game between periods, overtime and the final. In a timed game each command
carries the game clock's reading, and `_game_clock` says whether the clock then runs.

To add a statistic, add a `Total` in `_statistics.py`, and count it there from the events of `_events.py`. Show it in
`_report.py` (the box score), rank it through `CATEGORIES` in `league/leaders/_rankings.py`, and list it in
docs/leaders.md. Every total is a sum, so a maximum such as a longest rush needs its own handling in `statistics`, in
`TeamSums.add` and in `league/leaders/_team_page.py`. Finals that are already saved do not gain a new total.
"""

from buzzboard.base import Json
from buzzboard.sports._protocol import Dice, PlayContext, Sport, add_clock_reading
from buzzboard.sports.football import _console, _decide, _game_clock, _offers, _report, _timing, _view
from buzzboard.sports.football._commands import COMMANDS
from buzzboard.sports.football._enums import Coin
from buzzboard.sports.football._events import EVENT_TYPES
from buzzboard.sports.football._rules import Rules
from buzzboard.sports.football._state import STORED, State
from buzzboard.sports.football._statistics import Total

__all__ = ["Football", "Rules", "Total"]


class Football(Sport[State]):
    stored = STORED
    view_type = _view.FootballGame
    guide_type = _console.FootballGuide
    charts_type = _report.FootballCharts
    event_types = EVENT_TYPES
    commands = COMMANDS

    start = staticmethod(_decide.start)
    decide = staticmethod(_decide.decide)
    view = staticmethod(_view.view)
    headline = staticmethod(_view.headline)
    display = staticmethod(_view.display)
    guide = staticmethod(_console.guide)
    offers = staticmethod(_offers.offers)
    clock = staticmethod(_timing.clock)
    game_clock = staticmethod(_game_clock.game_clock)
    lead_in = staticmethod(_game_clock.lead_in)
    board = staticmethod(_timing.board)
    report = staticmethod(_report.report)

    @staticmethod
    def draw(state: State, command: Json, dice: Dice) -> Json:
        if command.get("fumble") != "flip":
            return command
        return command | {"fumble": (Coin.HEADS if dice(2) == 1 else Coin.TAILS).value}

    @staticmethod
    def add_context(command: Json, context: PlayContext) -> Json:
        """Once the board has run, both teams were set, whether or not anyone said so."""
        if context.runs and command.get("type") == "timeout" and command.get("add_play", True) is True:
            command = command | {"add_play": False}
        return add_clock_reading(command, context)

"""Basketball behind the sport protocol. The deck is its only clock, and it never runs the board."""

from buzzboard.base import Json
from buzzboard.sports import BoardPlan, Command, Decision, Dice, PlayContext
from buzzboard.sports.basketball import _decide, _guide, _offers, _report, _view
from buzzboard.sports.basketball._change import CourtEvent
from buzzboard.sports.basketball._commands import COMMANDS
from buzzboard.sports.basketball._state import STORED, State


class Basketball:
    stored = STORED
    view_type = _view.BasketballGame
    guide_type = _guide.BasketballGuide
    charts_type = _report.BasketballCharts
    event_types = (CourtEvent,)
    commands = COMMANDS

    start = staticmethod(_decide.start)
    decide = staticmethod(_decide.decide)
    view = staticmethod(_view.view)
    display = staticmethod(_view.display)
    report = staticmethod(_report.report)
    offers = staticmethod(_offers.offers)
    guide = staticmethod(_guide.guide)

    @staticmethod
    def draw(state: State, command: Json, dice: Dice) -> Json:
        return command | {"roll": dice(100)} if command.get("roll") == "draw" else command

    @staticmethod
    def add_context(command: Json, context: PlayContext) -> Json:
        return command

    @staticmethod
    def headline(decision: Decision[State]) -> str:
        return decision.label

    @staticmethod
    def clock(state: State) -> None:
        return None

    @staticmethod
    def game_clock(state: State) -> None:
        return None

    @staticmethod
    def lead_in(state: State, command: Command) -> None:
        return None

    @staticmethod
    def board(state: State) -> BoardPlan:
        return BoardPlan(practice=state.final)

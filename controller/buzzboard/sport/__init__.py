"""The protocol between a sport's rules and the table.

Rules are pure: no clock, no randomness and no I/O. `decide` takes a state and a command and gives a new state with
its events, or raises a `Refusal`. All else that a table needs is derived from a state.
"""

from buzzboard.sport._commands import (
    CLOCK_FIELD,
    Amend,
    ClockReading,
    Colour,
    Command,
    Jersey,
    NewGame,
    Player,
    PutAway,
    Redo,
    Reopen,
    Side,
    TeamSheet,
    Undo,
)
from buzzboard.sport._corrections import Correction, given_or
from buzzboard.sport._events import read_event
from buzzboard.sport._game import NO_GAME, Game, parse
from buzzboard.sport._protocol import (
    NOTHING_SEEN,
    BoardPlan,
    Clock,
    Decision,
    Dice,
    Effect,
    Event,
    Figures,
    GameClock,
    GameReport,
    Offer,
    OfferDetail,
    Seen,
    Sheet,
    Sport,
    TimedRun,
    tried,
    with_reading,
)
from buzzboard.sport._scores import with_points
from buzzboard.sport._squad import Member, Squad, with_short_names_and_logos
from buzzboard.sport._statistics import FigureStatistics, Statistics, TeamStatistics, within_limit
from buzzboard.sport._time import minutes_and_seconds
from buzzboard.sport._views import GameView, Guide, SportView, TeamView, team_view

__all__ = [
    "CLOCK_FIELD",
    "NOTHING_SEEN",
    "NO_GAME",
    "Amend",
    "BoardPlan",
    "Clock",
    "ClockReading",
    "Colour",
    "Command",
    "Correction",
    "Decision",
    "Dice",
    "Effect",
    "Event",
    "FigureStatistics",
    "Figures",
    "Game",
    "GameClock",
    "GameReport",
    "GameView",
    "Guide",
    "Jersey",
    "Member",
    "NewGame",
    "Offer",
    "OfferDetail",
    "Player",
    "PutAway",
    "Redo",
    "Reopen",
    "Seen",
    "Sheet",
    "Side",
    "Sport",
    "SportView",
    "Squad",
    "Statistics",
    "TeamSheet",
    "TeamStatistics",
    "TeamView",
    "TimedRun",
    "Undo",
    "given_or",
    "minutes_and_seconds",
    "parse",
    "read_event",
    "team_view",
    "tried",
    "with_points",
    "with_reading",
    "with_short_names_and_logos",
    "within_limit",
]

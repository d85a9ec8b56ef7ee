"""Games as records: their commands, their past, and replay. It is what lets the services name no sport."""

from buzzboard.games._entries import GameEntry, entries_of, record_before
from buzzboard.games._kinds import GAME_KINDS, SavedGame, game_of, is_final, saved_view
from buzzboard.games._past import ListedGame, PastGame, find_game, list_games, past_of
from buzzboard.games._planner import GameMoved, GamePlanner
from buzzboard.games._replay import Replay

__all__ = [
    "GAME_KINDS",
    "GameEntry",
    "GameMoved",
    "GamePlanner",
    "ListedGame",
    "PastGame",
    "Replay",
    "SavedGame",
    "entries_of",
    "find_game",
    "game_of",
    "is_final",
    "list_games",
    "past_of",
    "record_before",
    "saved_view",
]

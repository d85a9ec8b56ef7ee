"""The finals that a table publishes, with their statistics.

Summing a game means reading all its events, so each final's sums are kept in a note for the next start.
"""

import contextlib
from functools import partial

from buzzboard.base import BuzzboardError, read_json, write_json
from buzzboard.feed.address import MAX_RETAINED
from buzzboard.feed.topics import Feed
from buzzboard.game.past import find_game, list_games
from buzzboard.game.recorder import OnTable
from buzzboard.game.storage import SavedGame, is_final
from buzzboard.sports import Statistics, within_limit
from buzzboard.store.journal import Commit, Store
from buzzboard.store.records import JournalHistory


def _note(game_id: str) -> str:
    return f"final:{game_id}"


class Results:
    def __init__(self, store: Store, history: JournalHistory, feed: Feed) -> None:
        self._store = store
        self._history = history
        self._feed = feed
        self._unsummed: dict[str, SavedGame] = {}
        """Finals from an earlier release, or from just before a crash."""
        self._last_kept: tuple[str, int] | None = None

    async def open(self) -> None:
        for game, statistics in await self._store.submit(self._recent):
            self._feed.result(game, statistics)

    def follow(self, on_table: OnTable) -> None:
        if game := on_table.view:
            self._unsummed.pop(game["game_id"], None)
            if on_table.statistics and self._last_kept != (game["game_id"], game["revision"]):
                self._last_kept = game["game_id"], game["revision"]
                self._store.log(Commit(notes={_note(game["game_id"]): _noted(game, on_table.statistics)}))

    async def catch_up(self) -> None:
        """Publishes again, with their statistics, the finals that went out with none. Commands go between them."""
        while self._unsummed:
            game = next(iter(self._unsummed.values()))
            with contextlib.suppress(BuzzboardError):  # The journal tells of its own trouble.
                statistics = await self._store.read(partial(self._sum, game))
                if game["game_id"] in self._unsummed:  # Or else it has been reopened meanwhile.
                    self._feed.result(game, statistics)
            self._unsummed.pop(game["game_id"], None)

    def _recent(self) -> list[tuple[SavedGame, Statistics | None]]:
        """The oldest first. One that is no longer final is among them, so that its result is cleared."""
        games = [it["game"] for it in reversed(list_games(self._history, limit=MAX_RETAINED)) if it["was_final"]]
        return [(game, self._kept(game) if is_final(game) else None) for game in games]

    def _kept(self, game: SavedGame) -> Statistics | None:
        note = self._store.journal.note(_note(game["game_id"]))
        if note and (kept := read_json(note))["revision"] == game["revision"]:
            self._last_kept = game["game_id"], game["revision"]
            statistics: Statistics | None = kept["statistics"]
            return statistics
        self._unsummed[game["game_id"]] = game
        return None

    def _sum(self, game: SavedGame) -> Statistics | None:
        past = find_game(self._history, game["game_id"])
        statistics = past.report.statistics and within_limit(past.report.statistics)
        if past.game.revision == game["revision"]:
            self._store.journal.set_note(_note(game["game_id"]), _noted(game, statistics))
        return statistics


def _noted(game: SavedGame, statistics: Statistics | None) -> str:
    return write_json({"revision": game["revision"], "statistics": statistics})

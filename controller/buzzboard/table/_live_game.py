"""The game in progress, with its board and its clock."""

import asyncio
import contextlib
import json
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from typing_extensions import TypedDict

from buzzboard.common import Json, Refusal, plain, write_json
from buzzboard.games import SavedGame, list_games
from buzzboard.journal import Commit, Store
from buzzboard.mqtt import MAX_RETAINED
from buzzboard.records import JournalHistory
from buzzboard.rulesets import Rulesets
from buzzboard.settings import BoardSettings
from buzzboard.sport import NO_GAME, Effect, Event, GameView, Guide, Offer, Undo
from buzzboard.table._board import NO_GAME_PLAN, Board
from buzzboard.table._countdown import Countdown
from buzzboard.table._events import BoardStarted, BoardStopped, TableNotice
from buzzboard.table._feed import Feed
from buzzboard.table._game_records import GameRecords, OnTable
from buzzboard.table._relay import Relay

TICK_S = 0.25
TIMED_LEFT = "timed_left"
"""A note of how much of the timed run was left, so that a restart does not give a kickoff its time again."""
INTERRUPTED = "interrupted"
"""A note of what to tell the coaches after a restart, and whether they have been told."""


class Accepted(TypedDict):
    seq: int
    game: SavedGame | None


class Preview(TypedDict):
    headline: str
    events: Sequence[Event]
    game: GameView


class NoGuide(TypedDict):
    """There is no game."""


class Next(TypedDict):
    game: SavedGame | None
    offers: Sequence[Offer]
    guide: Guide | NoGuide
    undo: str | None
    when_clock_runs_out: Offer | None


class LiveGame:
    def __init__(
        self,
        settings: BoardSettings,
        relay: Relay,
        rulesets: Rulesets,
        store: Store,
        history: JournalHistory,
        feed: Feed,
    ) -> None:
        self._store = store
        self._history = history
        self._records = GameRecords(rulesets, history)
        self._feed = feed
        self._counting = asyncio.Event()
        self.on_table = OnTable()
        self.countdown = Countdown()
        self.board = Board(settings, relay, self._board_changed, self._press_refused)

    async def open(self) -> None:
        submit, note = self._store.submit, self._store.journal.note
        for listed in reversed(await submit(partial(list_games, self._history, limit=MAX_RETAINED))):
            if listed["was_final"]:
                self._feed.result(listed["game"])
        on_table = await submit(self._records.load)
        timed_left, interrupted = await submit(lambda: (note(TIMED_LEFT), note(INTERRUPTED)))
        seq = on_table.view["seq"] if on_table.view else None
        self._committed(on_table, *_noted_at(seq, timed_left))
        words, told = _noted_at(seq, interrupted) or (None, True)
        if words:
            self.board.interrupted = words
            self._board_changed([] if told else [TableNotice(type="run_interrupted", text=words)])

    async def command(self, request: Json) -> Accepted:
        """Answers once the command is on disk. A result stops the board first, whatever the disk is doing."""
        if self.board.on and not self._store.saved_lately(request) and self._records.is_result(self.on_table, request):
            self.board.halt()
        view = (await self._store.submit(partial(self._records.submit, request), self._committed)).view
        return {"seq": view["seq"] if view else self._store.seq, "game": view}

    def preview(self, request: Json) -> Preview:
        game = self.on_table.game
        if game is None:
            raise Refusal(*NO_GAME)
        command = game.parse(request)
        if isinstance(command, Undo) or command.type == "new_game":
            raise Refusal("no_preview", "Only a move within the game has a preview.")
        decision = game.sport.decide(game.state, command)
        return {
            "headline": game.sport.headline(decision),
            "events": decision.events,
            "game": game.moved_to(decision.state).view(),
        }

    def console(self, on_table: OnTable | None = None) -> Next:
        """What may be done next."""
        on_table = on_table or self.on_table
        game = on_table.game
        clock = game.sport.clock(game.state) if game else None
        return {
            "game": on_table.view,
            "offers": game.sport.offers(game.state) if game else [],
            "guide": game.sport.guide(game.state) if game else NoGuide(),
            "undo": on_table.record.undo if on_table.record else None,
            "when_clock_runs_out": clock.consequence if clock else None,
        }

    async def tick(self) -> None:
        """Publishes the time left while anything counts down. Runs for as long as the table does."""
        while True:
            await self._counting.wait()
            self._counting.clear()
            while self.board.on or self.countdown.running:
                await asyncio.sleep(min(TICK_S, self.countdown.left_s(time.monotonic()) or TICK_S))
                if clock := self.countdown.run_out(time.monotonic()):
                    event = TableNotice(type="clock_expired", text=f"Time is up: {clock.label}.", team=clock.team)
                    self._store.log(Commit([plain(event)]))
                self._post_timers()

    def _committed(self, on_table: OnTable, timed_left_ms: float | None = None) -> None:
        if on_table.effect is None:
            return
        self.on_table, game, afresh = on_table, on_table.game, on_table.effect is Effect.RESULT
        self._feed.game(on_table, partial(self.console, on_table))
        self.board.follow(game.sport.board(game.state) if game else NO_GAME_PLAN, afresh=afresh, left_ms=timed_left_ms)
        self.countdown.follow(game.sport.clock(game.state) if game else None, time.monotonic(), afresh=afresh)
        if not afresh and not self.board.untouched:
            self._log([])
        self._post_timers()

    def _board_changed(self, events: list[Event]) -> None:
        for event in events if self.board.in_step else ():
            if isinstance(event, BoardStarted):
                self.countdown.board_started()
            elif isinstance(event, BoardStopped):
                self.countdown.board_stopped(time.monotonic())
        if events:
            self._log(events)
        self._post_timers()

    def _log(self, events: list[Event]) -> None:
        board, notes = self.board, {}
        if view := self.on_table.view:
            unsaid = board.if_the_table_goes_down
            notes[TIMED_LEFT] = write_json([view["seq"], board.timed_left_ms])
            notes[INTERRUPTED] = write_json([view["seq"], unsaid or board.interrupted, unsaid is None])
        self._store.log(Commit([plain(event) for event in events], notes=notes))

    def _press_refused(self, message: str) -> None:
        self._feed.console.announce("press_refused", write_json({"message": message}))

    def _post_timers(self) -> None:
        now = time.monotonic()
        if self.board.in_step or not self.board.relay.ready:  # Otherwise the relay is about to answer.
            self._feed.post("board", self.board.view(now))
        self._feed.post("clock", self.countdown.view(now))
        self._counting.set()


def _noted_at(seq: int | None, note: str | None) -> list[Any]:
    """A note is the `seq` of the game when it was written, and its values. They hold only until the next command."""
    with contextlib.suppress(ValueError, TypeError):
        noted_at, *values = json.loads(note or "")
        if noted_at == seq:
            return list(values)
    return []

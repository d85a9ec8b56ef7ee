"""The game in progress, with its board and its clock."""

import asyncio
import json
import time
from functools import partial

from buzzboard.board._relay import Relay
from buzzboard.common._errors import Refusal
from buzzboard.common._messages import Json, plain, write_json
from buzzboard.journal._journal import Draft, Journal
from buzzboard.journal._store import Store
from buzzboard.mqtt._address import MAX_RETAINED
from buzzboard.rulesets._ruleset import Rulesets
from buzzboard.sport._commands import Undo
from buzzboard.sport._game import NO_GAME
from buzzboard.sport._protocol import Effect, Event
from buzzboard.table import _games
from buzzboard.table._board import NO_GAME_PLAN, Board
from buzzboard.table._countdown import Countdown
from buzzboard.table._events import BoardStarted, BoardStopped, TableNotice
from buzzboard.table._feed import Feed
from buzzboard.table._keeper import Keeper, Prepare, Standing
from buzzboard.table._settings import BoardSettings

TICK_S = 0.25
TIMED_LEFT = "timed_left"
"""A note of how much of the timed run was left, so that a restart does not give a kickoff its time again."""
INTERRUPTED = "interrupted"
"""A note of what to tell the coaches after a restart, and whether they have been told."""


class Play:
    def __init__(
        self, settings: BoardSettings, relay: Relay, rulesets: Rulesets, store: Store, feed: Feed, prepare: Prepare
    ) -> None:
        self._store = store
        self._feed = feed
        self._counting = asyncio.Event()
        self.standing = Standing()
        self.countdown = Countdown()
        self.board = Board(settings, relay, self._board_changed, self._press_refused)
        self._keeper = Keeper(rulesets, prepare)

    async def open(self) -> None:
        def read(journal: Journal) -> tuple[Standing, list[Json], str | None, str | None]:
            games = _games.listing(journal, 0, MAX_RETAINED)
            return self._keeper.load(journal), games, journal.note(TIMED_LEFT), journal.note(INTERRUPTED)

        standing, games, timed_left, interrupted = await self._store.submit(read)
        for summary in reversed(games):
            if summary["was_final"]:
                self._feed.result(summary["game"])
        seq, left_ms = json.loads(timed_left or "[0, null]")
        still_holds = standing.view is not None and standing.view["seq"] == seq
        self._committed(standing, left_ms if still_holds else None)
        noted_at, words, told = json.loads(interrupted or "[0, null, true]")
        if still_holds and noted_at == seq and words:
            self.board.interrupted = words
            self._board_changed([] if told else [TableNotice(type="run_interrupted", text=words)])

    async def command(self, request: Json) -> Json:
        """Answers once the command is on disk. A result stops the board first, whatever the disk is doing."""
        if self.board.on and not self._store.saved_lately(request) and self._keeper.is_result(self.standing, request):
            self.board.halt()
        standing = await self._store.submit(partial(self._keeper.submit, request=request), self._committed)
        return {"seq": standing.view["seq"] if standing.view else self._store.seq, "game": standing.view}

    def preview(self, request: Json) -> Json:
        game = self.standing.game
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

    def console(self, standing: Standing | None = None) -> Json:
        """What may be done next."""
        standing = standing or self.standing
        game = standing.game
        clock = game.sport.clock(game.state) if game else None
        return {
            "game": standing.view,
            "offers": game.sport.offers(game.state) if game else [],
            "guide": game.sport.guide(game.state) if game else {},
            "undo": standing.undo,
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
                    self._store.log(Draft([plain(event)]))
                self._post_timers()

    def _committed(self, standing: Standing, timed_left_ms: float | None = None) -> None:
        if standing.effect is None:
            return
        self.standing, game, afresh = standing, standing.game, standing.effect is Effect.RESULT
        self._feed.game(standing, partial(self.console, standing))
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
        if view := self.standing.view:
            unsaid = board.if_the_table_goes_down
            notes[TIMED_LEFT] = write_json([view["seq"], board.timed_left_ms])
            notes[INTERRUPTED] = write_json([view["seq"], unsaid or board.interrupted, unsaid is None])
        self._store.log(Draft([plain(event) for event in events], notes=notes))

    def _press_refused(self, message: str) -> None:
        self._feed.console.announce("press_refused", write_json({"message": message}))

    def _post_timers(self) -> None:
        now = time.monotonic()
        if self.board.in_step or not self.board.relay.ready:  # Otherwise the relay is about to answer.
            self._feed.post("board", self.board.view(now))
        self._feed.post("clock", self.countdown.view(now))
        self._counting.set()

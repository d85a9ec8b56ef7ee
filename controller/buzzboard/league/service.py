"""Runs the tournament: takes the desk's commands and the tables' facts, and offers games."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import partial

import aiomqtt
from typing_extensions import TypedDict

from buzzboard.base import Json, NotFound, Unavailable, write_json
from buzzboard.feed.address import ROOT
from buzzboard.hall.desk_publisher import Receipts, running, voided_games
from buzzboard.hall.listener import HallListener
from buzzboard.inspection.rules import comparable_limits
from buzzboard.league.archive import Archive, ListedTournament
from buzzboard.league.box_scores import BoxScores
from buzzboard.league.rules import (
    NO_MATCH,
    Fact,
    Fixtures,
    GameFact,
    Inspected,
    Result,
    TablesFact,
    Tournament,
    TournamentView,
    assignments,
    at_rest,
    fixtures,
    friendlies,
    view,
)
from buzzboard.league.storage import TournamentPlanner, keep_latest
from buzzboard.rulesets.catalog import Rulesets
from buzzboard.store.journal import Store
from buzzboard.store.records import JournalHistory, Record, Saved
from buzzboard.system.broadcaster import Broadcaster
from buzzboard.system.intervals import Intervals

log = logging.getLogger(__name__)

MAX_FACTS = 5000
GATHER_S = 0.05
RETRY_S = 1.0


class DeskView(TypedDict):
    tournament: TournamentView | None
    revision: int
    undo: str | None
    redo: str | None
    rulesets: list[str]
    trouble: str | None
    """What is wrong with the journal, or has befallen it."""
    voided: list[str]
    """The `match_id` of each game that is still on a table, though it has been voided."""


class Friendly(TypedDict):
    game_id: str
    table: str | None
    result: Result | None
    """Home and away are the match's."""


class Desk:
    def __init__(
        self, hall: HallListener, store: Store, history: JournalHistory, rulesets: Rulesets, intervals: Intervals
    ) -> None:
        self.rulesets = rulesets
        self.record: Record[Tournament] | None = None
        self._redo: str | None = None
        self._hall = hall
        self._store = store
        self._repeat_s = intervals.desk_repeat_s
        self._archive = Archive(history, TournamentPlanner(rulesets, self._strays))
        self._offers = Broadcaster()
        self._offered_to: set[str] = set()
        self._on_offer: dict[str, str] = {}
        """Each table's `match_id`."""
        self._fixtures: dict[str, Fixtures | None] = {}
        """By table, as far as they have been worked out."""
        self._voided: dict[str, str] = {}
        self._online: set[str] = set()
        self._receipts = Receipts()
        self._facts: dict[str, Fact] = {}
        """The latest on each subject. One that means nothing now may do so after the desk's next command."""
        self._news: dict[str, Fact] = {}
        self._woken = asyncio.Event()
        self._changes = 0
        self.box_scores = BoxScores(store, history)
        self.box_scores.on_change = self._post_change
        hall.on_fact, hall.on_final = self._heard, self.box_scores.hear

    async def open(self) -> None:
        await self._store.submit(self._archive.load, self._show)
        self._store.on_trouble.append(self._post)
        self.rulesets.on_change.append(self._post)
        self._post()

    def view(self) -> DeskView:
        record = self.record
        return {
            "tournament": view(record.state) if record else None,
            "revision": record.revision if record else 0,
            "undo": record.undo if record else None,
            "redo": self._redo,
            "rulesets": self.rulesets.names,
            "trouble": self._store.trouble,
            "voided": list(self._voided.values()),
        }

    async def view_of(self, tournament_id: str | None) -> DeskView:
        """One that is not open takes no commands, so it has no revision and nothing to undo."""
        if not tournament_id or (self.record and self.record.id == tournament_id):
            return self.view()
        return DeskView(
            tournament=view(await self.state_of(tournament_id)), revision=0, undo=None, redo=None,
            rulesets=self.rulesets.names, trouble=self._store.trouble, voided=[],
        )  # fmt: skip

    async def kept(self) -> list[ListedTournament]:
        return await self._store.read(self._archive.listed)

    async def state_of(self, tournament_id: str | None) -> Tournament:
        """Any that is kept, without opening it. With no id it is the open one."""
        if self.record and tournament_id in (None, "", self.record.id):
            return self.record.state
        if not tournament_id:
            raise NotFound("There is no tournament yet.")
        return at_rest((await self._store.read(partial(self._archive.record, tournament_id))).state)

    def friendlies_for(self, key: str) -> list[Friendly]:
        state = self.record.state if self.record else None
        match = next((it for it in state.matches if it.key == key), None) if state else None
        if state is None or match is None:
            raise NotFound("No match has that key.")
        reports = friendlies(state, match, self._strays())
        return [Friendly(game_id=it.game_id, table=it.table, result=it.result) for it in reports if it.game_id]

    async def command(self, request: Json) -> DeskView:
        await self._store.submit(partial(self._archive.submit, request), self._show)
        await self._record(list(self._facts.values()))
        return self.view()

    async def _record(self, facts: list[Fact], news: Sequence[Fact] = ()) -> None:
        changes = self._archive.changes
        await self._store.submit(partial(self._archive.hear, facts, news), self._show)
        if self._archive.changes != changes:
            self._post_change()
        self._receipts.add(facts)
        self._tell_of_tournament()

    async def run(self) -> None:
        """Journals what the tables say. Runs for as long as the service does."""
        while True:
            await self._woken.wait()
            await asyncio.sleep(GATHER_S)
            self._woken.clear()
            news, self._news = self._news, {}
            try:
                await self.box_scores.save()
                await self._record([*news.values(), *self._strays(but=news)], list(news.values()))
            except Unavailable as error:
                log.error("%s", error)
                self._news = keep_latest(news, self._news.values())
                self._woken.set()
                await asyncio.sleep(RETRY_S)

    def _strays(self, but: Container[str] = ()) -> list[GameFact]:
        """The finals with no match id. Any result may fill the match that one of them belongs to."""
        heard = self._facts.copy()  # The journal's thread asks too.
        games = (fact for about, fact in heard.items() if isinstance(fact, GameFact) and about not in but)
        return [fact for fact in games if fact.match_id == NO_MATCH and fact.result]

    async def offer(self, client: aiomqtt.Client) -> None:
        """Keeps each table's `assignment` and `tournament` topics right, on one connection."""
        with self._offers.read() as reader:
            repeat_at = time.monotonic() + self._repeat_s
            while True:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(repeat_at - time.monotonic()):
                        await reader.woken.wait()
                if time.monotonic() >= repeat_at:
                    repeat_at = time.monotonic() + self._repeat_s
                    self._tell_of_tournament(again=True)
                for post in reader.take():
                    await client.publish(f"{ROOT}/{post.topic}", post.payload, qos=1, retain=True)

    def _heard(self, fact: Fact) -> None:
        if isinstance(fact, TablesFact):
            self._greet(set(fact.online))
        elif isinstance(fact, Inspected) and fact.limits is None and fact.ruleset in self.rulesets.names:
            # A table of an older release only names its ruleset.
            fact = replace(fact, limits=comparable_limits(self.rulesets.choose(fact.ruleset).inspection))
        keep_latest(self._facts, [fact])
        keep_latest(self._news, [fact])
        if len(self._facts) > MAX_FACTS:
            del self._facts[next(key for key in self._facts if key != "tables")]
        self._woken.set()

    def _show(self, saved: Saved[Tournament]) -> None:
        record = saved.record
        if record is self.record or record is None:
            return
        self.record, offers = record, assignments(record.state)
        self._on_offer = {table: offer["match_id"] for table, offer in offers.items()}
        self._redo, self._fixtures = saved.redo, {}
        self._offered_to |= {*offers, *record.state.online}
        for table in self._offered_to:
            self._offers.post(f"{table}/assignment", write_json(offers[table]) if table in offers else "")
        self._tell_of_tournament()
        self._post()

    def _tell_of_tournament(self, *, again: bool = False) -> None:
        state = self.record.state if self.record else None
        voided = voided_games(state, self._hall.tables)
        for_all = {"running": running(state), "repeats_s": self._repeat_s}
        for table in self._hall.tables:
            own = {"offer": self._on_offer.get(table), "voided": voided.get(table), "finals": self._receipts.of(table)}
            if state and table not in self._fixtures:
                self._fixtures[table] = fixtures(state, table)
            season = {"season": found} if (found := self._fixtures.get(table)) else {}
            self._offers.post(f"{table}/tournament", write_json(for_all | own | season), again=again)
        if voided != self._voided:
            self._voided = voided
            self._post()

    def _greet(self, online: set[str]) -> None:
        """A table that was away cannot see that its offer was cleared, so that is said again."""
        arrived, self._online = online - self._online, online
        for table in arrived:
            if not self._offers.get(f"{table}/assignment"):
                self._offers.post(f"{table}/assignment", "", again=True)
        if arrived:
            self._tell_of_tournament(again=True)

    def _post_change(self) -> None:
        """For pages that show what the `tournament` topic does not: the leaders, or one that is not open."""
        self._changes += 1
        self._hall.overview.post("changes", write_json({"count": self._changes}))

    def _post(self) -> None:
        self._hall.overview.post("tournament", lambda: write_json(self.view()))

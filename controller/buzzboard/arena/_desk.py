"""Runs the tournament: takes the desk's commands and the tables' facts, and offers games."""

import asyncio
import logging
from dataclasses import replace
from functools import partial

import aiomqtt
from typing_extensions import TypedDict

from buzzboard.arena._hall import Hall
from buzzboard.arena._tournament_records import TournamentPlanner, keep_latest, record_facts
from buzzboard.common import Json, Unavailable, write_json
from buzzboard.inspection import comparable_limits
from buzzboard.journal import Store
from buzzboard.mqtt import ROOT
from buzzboard.records import JournalHistory, Record, Recorder, Saved
from buzzboard.rulesets import Rulesets
from buzzboard.system import Bulletin
from buzzboard.tournament import Fact, Inspected, TablesFact, Tournament, TournamentView, assignments, view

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


class Desk:
    def __init__(self, hall: Hall, store: Store, history: JournalHistory, rulesets: Rulesets) -> None:
        self.rulesets = rulesets
        self.record: Record[Tournament] | None = None
        self._redo: str | None = None
        self._hall = hall
        self._store = store
        self._recorder = Recorder(TournamentPlanner(rulesets), history)
        self._offers = Bulletin()
        self._offered_to: set[str] = set()
        self._facts: dict[str, Fact] = {}
        """The latest on each subject. One that means nothing now may do so after the desk's next command."""
        self._news: dict[str, Fact] = {}
        self._woken = asyncio.Event()
        hall.on_fact = self._heard

    async def open(self) -> None:
        await self._store.submit(self._recorder.load, self._show)
        self._store.on_trouble.append(self._post)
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
        }

    async def command(self, request: Json) -> DeskView:
        await self._store.submit(partial(self._recorder.submit, request), self._show)
        await self._record(list(self._facts.values()))
        return self.view()

    async def _record(self, facts: list[Fact]) -> None:
        await self._store.submit(partial(record_facts, self._recorder, facts), self._show)

    async def run(self) -> None:
        """Journals what the tables say. Runs for as long as the service does."""
        while True:
            await self._woken.wait()
            await asyncio.sleep(GATHER_S)
            self._woken.clear()
            news, self._news = self._news, {}
            try:
                await self._record(list(news.values()))
            except Unavailable as error:
                log.error("%s", error)
                self._news = keep_latest(news, self._news.values())
                self._woken.set()
                await asyncio.sleep(RETRY_S)

    async def offer(self, client: aiomqtt.Client) -> None:
        """Keeps each table's `assignment` and `tournament` topics right, on one connection."""
        with self._offers.read() as reader:
            while True:
                for post in await reader.next():
                    await client.publish(f"{ROOT}/{post.topic}", post.payload, qos=1, retain=True)

    def _heard(self, fact: Fact) -> None:
        if isinstance(fact, TablesFact):
            self._tell_of_tournament()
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
        self._redo = saved.redo
        self._offered_to |= {*offers, *record.state.online}
        for table in self._offered_to:
            self._offers.post(f"{table}/assignment", write_json(offers[table]) if table in offers else "")
        self._tell_of_tournament()
        self._post()

    def _tell_of_tournament(self) -> None:
        """Tables inspect by its limits until its final is decided."""
        state, running = self.record.state if self.record else None, None
        if state and state.limits and not state.over:
            running = {"name": state.name, "ruleset": state.rules["name"], "limits": state.limits}
        payload = write_json({"running": running})
        for table in self._hall.tables:
            self._offers.post(f"{table}/tournament", payload)

    def _post(self) -> None:
        self._hall.overview.post("tournament", lambda: write_json(self.view()))

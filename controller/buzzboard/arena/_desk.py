"""Runs the tournament: takes the desk's commands and the tables' facts, and offers games."""

import asyncio
import logging
from functools import partial

import aiomqtt

from buzzboard.arena._hall import Hall
from buzzboard.arena._ledger import Kept, Ledger
from buzzboard.common._bulletin import Bulletin
from buzzboard.common._errors import Unavailable
from buzzboard.common._messages import Json, write_json
from buzzboard.journal._store import Store
from buzzboard.mqtt._address import ROOT
from buzzboard.rulesets._ruleset import Rulesets
from buzzboard.tournament._facts import Fact, GameFact, subject
from buzzboard.tournament._view import assignments, view

log = logging.getLogger(__name__)

MAX_FACTS = 5000
GATHER_S = 0.05
RETRY_S = 1.0


class Desk:
    def __init__(self, hall: Hall, store: Store, rulesets: Rulesets) -> None:
        self.rulesets = rulesets
        self.kept: Kept | None = None
        self._hall = hall
        self._store = store
        self._ledger = Ledger(rulesets)
        self._offers = Bulletin()
        self._offered_to: set[str] = set()
        self._facts: dict[str, Fact] = {}
        """The latest on each subject. One that means nothing now may do so after the desk's next command."""
        self._news: dict[str, Fact] = {}
        self._woken = asyncio.Event()
        hall.on_fact = self._heard

    async def open(self) -> None:
        await self._store.submit(self._ledger.load, self._show)
        self._hall.overview.post("tournament", write_json(self.view()))

    def view(self) -> Json:
        kept = self.kept
        return {
            "tournament": kept and view(kept.state),
            "revision": kept.revision if kept else 0,
            "undo": kept and kept.undo,
            "rulesets": self.rulesets.names,
        }

    async def command(self, request: Json) -> Json:
        await self._store.submit(partial(self._ledger.submit, request=request), self._show)
        await self._store.submit(partial(self._ledger.hear, facts=list(self._facts.values())), self._show)
        return self.view()

    async def run(self) -> None:
        """Journals what the tables say. Runs for as long as the service does."""
        while True:
            await self._woken.wait()
            await asyncio.sleep(GATHER_S)
            self._woken.clear()
            news, self._news = self._news, {}
            try:
                await self._store.submit(partial(self._ledger.hear, facts=list(news.values())), self._show)
            except Unavailable as error:
                log.error("%s", error)
                self._news = news | self._news
                self._woken.set()
                await asyncio.sleep(RETRY_S)

    async def offer(self, client: aiomqtt.Client) -> None:
        """Keeps each table's `assignment` topic right, on one connection."""
        with self._offers.read() as reader:
            while True:
                for post in await reader.next():
                    await client.publish(f"{ROOT}/{post.topic}/assignment", post.payload, qos=1, retain=True)

    def _heard(self, fact: Fact) -> None:
        about = subject(fact)
        old = self._facts.get(about)
        if isinstance(fact, GameFact) and isinstance(old, GameFact) and old.revision > fact.revision:
            return
        self._facts[about] = self._news[about] = fact
        if len(self._facts) > MAX_FACTS:
            del self._facts[next(key for key in self._facts if key != "tables")]
        self._woken.set()

    def _show(self, kept: Kept | None) -> None:
        if kept is self.kept or kept is None:
            return
        self.kept, offers = kept, assignments(kept.state)
        self._offered_to |= {*offers, *kept.state.online}
        for table in self._offered_to:
            self._offers.post(table, write_json(offers[table]) if table in offers else "")
        self._hall.overview.post("tournament", lambda: write_json(self.view()))

"""Puts a table's parts together, and starts and stops them."""

import asyncio
import contextlib
import itertools
import time
from collections.abc import AsyncIterator, Mapping

from typing_extensions import TypedDict

from buzzboard.board._relay import Relay
from buzzboard.board._terms import Mode
from buzzboard.common._messages import Json, write_json
from buzzboard.journal._store import Store
from buzzboard.mqtt._address import Address
from buzzboard.mqtt._publisher import Publisher
from buzzboard.rulesets._ruleset import Rulesets
from buzzboard.table._assignment import Assignment, read_assignment
from buzzboard.table._feed import Feed
from buzzboard.table._inspector import Inspector, with_rosters
from buzzboard.table._play import Play
from buzzboard.table._settings import Settings
from buzzboard.table._station import Station

HEALTH_S = 0.5


class Part(TypedDict):
    name: str
    ok: bool
    message: str


class Health(TypedDict):
    table: str
    journal_id: str
    mode: Mode
    parts: list[Part]


class Table:
    def __init__(
        self, settings: Settings, relay: Relay, rulesets: Rulesets, store: Store, brokers: Mapping[str, Address]
    ) -> None:
        """`brokers` are named for their cursors in the journal. The table's own comes first."""
        self.settings = settings
        self.rulesets = rulesets
        self.store = store
        self.feed = Feed(settings.table, store.id)
        store.on_events.append(self.feed.events)
        self.play = Play(settings.board, relay, rulesets, store, self.feed, with_rosters)
        self.inspector = Inspector(rulesets.default, store, self.feed)
        self.station = Station(settings, rulesets.default.inspection, self.feed, self.inspector.measured)
        self.assignment: Assignment | None = None
        self._publishers = [
            Publisher(name, address, settings.table, self.feed.retained, store) for name, address in brokers.items()
        ]
        self._publishers[-1].on_assignment = self._offered  # The hall's broker, if there is one.
        self._offered(b"")

    def _offered(self, payload: bytes) -> None:
        self.assignment = read_assignment(payload, self.assignment)
        self.feed.console.post("assignment", write_json(self.assignment))

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[list[asyncio.Task[None]]]:
        """Gives the tasks that must keep going. If one ends, so must the table."""
        async with contextlib.AsyncExitStack() as stack:
            stack.callback(self.station.close)
            tasks = [asyncio.create_task(work) for work in (self.play.tick(), self.store.retry())]
            stack.callback(lambda: [task.cancel() for task in tasks])
            await self.play.open()
            await self.inspector.open()
            self.station.open()
            for publisher in self._publishers:
                await publisher.open()
                tasks.append(asyncio.create_task(publisher.run()))
                stack.push_async_callback(publisher.leave, tasks[-1])
            await self._publishers[0].link.tried.wait()
            tasks.append(asyncio.create_task(self._watch_health()))
            stack.push_async_callback(self.store.drained)
            yield tasks

    def state(self) -> Json:
        now = time.monotonic()
        return {
            "table": self.settings.table,
            "journal_id": self.store.id,
            "seq": self.store.seq,
            "game": self.play.standing.view,
            "board": self.play.board.view(now),
            "clock": self.play.countdown.view(now),
            "scale": self.station.view(now),
            "health": self.health(),
            "assignment": self.assignment,
        }

    def health(self) -> Health:
        relay, scale, mode = self.play.board.relay, self.station.view(time.monotonic()), self.settings.mode
        relay_words = {
            Mode.GPIO: "Ready." if relay.realtime else "Ready, without real-time priority.",
            Mode.SIMULATED: "Simulated: no pin is switched.",
            Mode.MANUAL: "None: tones time the cord switch.",
        }
        scale_ok = scale["state"] not in ("disconnected", "silent", "unreadable", "error")
        scale_words = "Simulated." if scale["simulated"] else "Connected."
        store_trouble = self.store.fault or self.store.warning
        parts = [
            Part(name="relay", ok=relay.ready, message=relay.trouble or relay_words[mode]),
            Part(name="scale", ok=scale_ok, message=scale_words if scale_ok and scale["format"] else scale["message"]),
            Part(name="journal", ok=not store_trouble, message=store_trouble or "Saving every command."),
        ]
        for index, link in enumerate(publisher.link for publisher in self._publishers):
            message = link.fault or f"{'Connected' if link.connected else 'Connecting'} to {link.address}."
            parts.append(Part(name="hall broker" if index else "broker", ok=link.connected, message=message))
        return {"table": self.settings.table, "journal_id": self.store.id, "mode": mode, "parts": parts}

    async def _watch_health(self) -> None:
        for tick in itertools.count():
            # Said again every few seconds, so that an arena can tell when two tables share an id.
            self.feed.post("health", self.health(), again=tick % 6 == 0)
            await asyncio.sleep(HEALTH_S)

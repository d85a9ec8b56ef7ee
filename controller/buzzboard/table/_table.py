"""Puts a table's parts together, and starts and stops them."""

import asyncio
import contextlib
import itertools
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import NotRequired

from typing_extensions import TypedDict

from buzzboard.board import Mode
from buzzboard.games import SavedGame
from buzzboard.journal import Store
from buzzboard.mqtt import Address, Link, Locate, OwnBroker, Publisher
from buzzboard.records import JournalHistory
from buzzboard.rulesets import Rulesets
from buzzboard.settings import Settings
from buzzboard.table._assignment import Assignment
from buzzboard.table._board import BoardView
from buzzboard.table._countdown import ClockView
from buzzboard.table._desk_line import DeskContact, DeskLine
from buzzboard.table._feed import Feed
from buzzboard.table._inspector import Inspector
from buzzboard.table._live_game import LiveGame
from buzzboard.table._relay import Relay
from buzzboard.table._station import ScaleView, Station
from buzzboard.table._teams import Teams

HEALTH_S = 0.5
OWN_BROKER = "embedded"
"""Its name in the journal."""


class Part(TypedDict):
    name: str
    ok: bool
    message: str
    """In plain words."""
    detail: NotRequired[str]
    """The fault in the system's own words, where `message` leaves them out."""


class Health(TypedDict):
    table: str
    journal_id: str
    mode: Mode
    parts: list[Part]


class State(TypedDict):
    table: str
    journal_id: str
    seq: int
    game: SavedGame | None
    board: BoardView
    clock: ClockView
    scale: ScaleView
    health: Health
    assignment: Assignment | None
    desk: DeskContact


@dataclass(frozen=True, slots=True)
class HallBroker:
    name: str
    """In the journal."""
    address: Address
    locate: Locate | None = None


def _link_health(name: str, link: Link) -> Part:
    message = link.plain_fault or f"{'Connected' if link.connected else 'Connecting'} to {link.address.place}."
    part = Part(name=name, ok=link.connected, message=message)
    if link.fault:
        part["detail"] = link.fault
    return part


class Table:
    def __init__(
        self,
        settings: Settings,
        relay: Relay,
        rulesets: Rulesets,
        store: Store,
        history: JournalHistory,
        broker: OwnBroker,
        hall_broker: Address | None,
    ) -> None:
        self.settings = settings
        self.id = settings.table
        """A hall may give it another."""
        self.rulesets = rulesets
        self.store = store
        self.history = history
        self.feed = Feed(settings.table, store.id)
        store.on_events.append(self.feed.events)
        self.live = LiveGame(settings.board, relay, rulesets, store, history, self.feed)
        desk = str(hall_broker) if hall_broker else OWN_BROKER
        self.inspector = Inspector(rulesets.default, store, history, self.feed, desk=desk)
        self.station = Station(settings, self.feed, self.inspector)
        self.teams = Teams(store, history)
        self.desk_line = DeskLine(store, self.feed.console, desk, time.monotonic)
        self.desk_line.on_news = self.inspector.told_of_tournament
        self.live.on_game = self.desk_line.game_changed
        self._broker = broker
        self._publishers: list[Publisher] = []
        self._publishing: dict[Publisher, asyncio.Task[None]] = {}
        self._failed: asyncio.Queue[asyncio.Task[None]] = asyncio.Queue()
        self.place_in(self.id, HallBroker(desk, hall_broker) if hall_broker else None)

    @property
    def hall_link(self) -> Link | None:
        """The link to the hall's broker, if the table is in a hall just now."""
        return self._publishers[-1].link if len(self._publishers) > 1 else None

    def place_in(self, table: str, hall: HallBroker | None) -> None:
        """Take an id and a hall, while nothing is being published."""
        self.id = self.store.journal.table = table
        self.feed.rename(table)
        for listener in (self.inspector, self.desk_line):
            listener.listen_to(hall.name if hall else OWN_BROKER)
        retained, store = self.feed.retained, self.store
        self._publishers = [Publisher(OWN_BROKER, self._broker.address, table, retained, store, forgetful=True)]
        if hall:
            self._publishers.append(Publisher(hall.name, hall.address, table, retained, store))
            self._publishers[-1].link.locate = hall.locate
        self._publishers[-1].on_assignment = self.desk_line.offered  # The hall's broker, if there is one.
        self._publishers[-1].on_tournament = self.desk_line.told

    async def move_to(self, table: str, hall: HallBroker | None) -> None:
        """Join a hall or leave one while running. The game, the board and the scale go on untouched."""
        await self._stop_publishing(clear_own=table != self.id)
        self.place_in(table, hall)
        self.inspector.told_of_tournament(b"")  # The last desk's rules do not follow the table.
        self.feed.post("health", self.health())
        await self._start_publishing()

    async def _start_publishing(self) -> None:
        for publisher in self._publishers:
            await publisher.open()
            self._publishing[publisher] = asyncio.create_task(publisher.run())
            self._publishing[publisher].add_done_callback(self._note_failure)

    async def _stop_publishing(self, *, clear_own: bool = False) -> None:
        while self._publishing:
            publisher, task = self._publishing.popitem()
            await publisher.leave(task, clear=clear_own and publisher.name == OWN_BROKER)

    def _note_failure(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and task.exception():
            self._failed.put_nowait(task)

    async def _watch_publishers(self) -> None:
        """Publishers come and go, so this fails in the place of any that does."""
        await (await self._failed.get())

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[list[asyncio.Task[None]]]:
        """Gives the tasks that must keep going. If one ends, so must the table."""
        async with contextlib.AsyncExitStack() as stack:
            stack.callback(self.station.close)
            tasks = [asyncio.create_task(self.live.tick())]
            stack.callback(lambda: [task.cancel() for task in tasks])
            self.feed.post("health", self.health())  # First, so that an arena knows which journal the game is from.
            await self.desk_line.open()
            await self.live.open()
            await self.inspector.open()
            self.station.open()
            stack.push_async_callback(self._stop_publishing)
            await self._start_publishing()
            tasks.append(asyncio.create_task(self._watch_publishers()))
            await self._publishers[0].link.tried.wait()
            tasks.append(asyncio.create_task(self._watch_health()))
            stack.push_async_callback(self.store.prepare_to_close)
            yield tasks

    def state(self) -> State:
        now = time.monotonic()
        return {
            "table": self.id,
            "journal_id": self.store.id,
            "seq": self.store.seq,
            "game": self.live.on_table.view,
            "board": self.live.board.view(now),
            "clock": self.live.countdown.view(now),
            "scale": self.station.view(now),
            "health": self.health(),
            "assignment": self.desk_line.offer,
            "desk": self.desk_line.view(),
        }

    def health(self) -> Health:
        relay, scale, mode = self.live.board.relay, self.station.view(time.monotonic()), self.settings.mode
        relay_words = {
            Mode.GPIO: "Ready." if relay.realtime else "Ready, but a busy table may time a run less exactly.",
            Mode.SIMULATED: "Simulated: no pin is switched.",
            Mode.MANUAL: "None: tones time the cord switch.",
        }
        scale_ok = scale["state"] not in ("disconnected", "silent", "unreadable", "error")
        scale_words = "Simulated." if scale["simulated"] else "Connected."
        store_trouble = self.store.trouble
        parts = [
            Part(name="relay", ok=relay.ready, message=relay.plain_trouble, detail=relay.trouble)
            if relay.trouble
            else Part(name="relay", ok=relay.ready, message=relay_words[mode]),
            Part(name="scale", ok=scale_ok, message=scale_words if scale_ok and scale["format"] else scale["message"]),
            Part(name="journal", ok=not store_trouble, message=store_trouble or "Saving everything."),
        ]
        own, *others = (publisher.link for publisher in self._publishers)
        parts.append(_link_health("broker", own))
        reached = parts[-1]["message"] if own.connected else "The scoreboards are cut off."
        parts[-1]["message"] = f"{reached} {self._broker.in_plain_words()}"
        if self._broker.fault:
            parts[-1]["detail"] = self._broker.fault
        parts += [_link_health("hall broker", link) for link in others]
        return {"table": self.id, "journal_id": self.store.id, "mode": mode, "parts": parts}

    async def _watch_health(self) -> None:
        for tick in itertools.count():
            # Said again every few seconds, so that an arena can tell when two tables share an id.
            self.feed.post("health", self.health(), again=tick % 6 == 0)
            link, in_hall = self._publishers[-1].link, self.hall_link is not None
            self.desk_line.watch(connected=link.connected, failed=bool(link.fault), in_hall=in_hall)
            await asyncio.sleep(HEALTH_S)

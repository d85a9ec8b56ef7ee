"""Puts a table's parts together, and starts and stops them."""

import asyncio
import contextlib
import itertools
import time
from collections.abc import AsyncIterator, Callable
from typing import NotRequired

from typing_extensions import TypedDict

from buzzboard.base import BuzzboardError
from buzzboard.feed.address import Address
from buzzboard.feed.broker import OwnBroker
from buzzboard.feed.link import BrokerConnection
from buzzboard.feed.topics import Feed
from buzzboard.game.countdown import ClockView
from buzzboard.game.service import LiveGame
from buzzboard.game.storage import SavedGame
from buzzboard.hall.desk_link import DeskContact, DeskLink
from buzzboard.hall.desk_messages import Assignment
from buzzboard.hall.table_connection import OWN_BROKER, HallBroker, Publishers
from buzzboard.inspection.service import Inspector
from buzzboard.relay.service import BoardView
from buzzboard.relay.supervisor import Relay
from buzzboard.relay_process import Mode
from buzzboard.rulesets.catalog import Rulesets
from buzzboard.scale.service import ScaleService, ScaleView
from buzzboard.scale.settings import ScaleSettings
from buzzboard.settings.model import Settings
from buzzboard.store.journal import Store
from buzzboard.store.records import JournalHistory
from buzzboard.system.intervals import Intervals
from buzzboard.teams.service import Teams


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


def _link_health(name: str, link: BrokerConnection) -> Part:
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
        clock: Callable[[], float],
        intervals: Intervals,
    ) -> None:
        self.settings = settings
        self.id = settings.table
        """A hall may give it another."""
        self.settings_trouble: BuzzboardError | None = None
        """Why the settings in use are not those that are kept."""
        self.rulesets = rulesets
        self.store = store
        self.history = history
        self.feed = Feed(settings.table, store.id)
        store.on_events.append(self.feed.events)
        self.live = LiveGame(settings.board, relay, rulesets, store, history, self.feed, clock)
        desk = str(hall_broker) if hall_broker else OWN_BROKER
        self.inspector = Inspector(rulesets, store, history, self.feed, desk=desk)
        self.station = ScaleService(settings, self.feed, self.inspector, self.live.board, intervals.scale_silent_s)
        self.teams = Teams(store, history)
        self.desk_link = DeskLink(store, self.feed.console, desk, clock)
        self.desk_link.on_news = self.inspector.told_of_tournament
        self.live.on_game = self.desk_link.game_changed
        self._broker = broker
        self._health_s = intervals.health_s
        self._publishers = Publishers(broker.address, self.feed.retained, store, self.desk_link, intervals)
        self._changing_devices = asyncio.Lock()
        self.place_in(self.id, HallBroker(desk, hall_broker) if hall_broker else None)

    @property
    def hall_link(self) -> BrokerConnection | None:
        """The link to the hall's broker, if the table is in a hall just now."""
        return self._publishers.hall_link

    def place_in(self, table: str, hall: HallBroker | None) -> None:
        """Take an id and a hall, while nothing is being published."""
        self.id = self.store.journal.table = table
        self.feed.rename(table)
        for listener in (self.inspector, self.desk_link):
            listener.listen_to(hall.name if hall else OWN_BROKER)
        self._publishers.aim(table, hall)

    async def move_to(self, table: str, hall: HallBroker | None) -> None:
        """Join a hall or leave one while running. The game, the board and the scale go on untouched."""
        await self._publishers.stop(clear_own=table != self.id)
        self.place_in(table, hall)
        self.inspector.told_of_tournament(b"")  # The last desk's rules do not follow the table.
        self.feed.post("health", self.health())
        await self._publishers.start()

    async def use_devices(self, settings: Settings) -> None:
        """Take the relay's output, the board's settings and the scale from these, while running.

        Raises `Refusal`, and changes nothing, if the board runs or may be running, or if the new pins cannot be opened.
        A Pico or a scale that is not plugged in is taken all the same, and `health` says so.
        """
        settings.scale.chosen_format()
        await asyncio.shield(self._use_devices(settings))  # Half a change would leave the table with no relay.

    @contextlib.asynccontextmanager
    async def without_devices(self) -> AsyncIterator[None]:
        """The relay's and the scale's ports are free within this, and no run can start. Refused as `use_devices` is."""
        async with self._changing_to(settings := self.settings):
            no_devices = {"mode": Mode.MANUAL, "relay": None, "scale": ScaleSettings()}
            await self._take_devices(settings.model_copy(update=no_devices))
            try:
                yield
            finally:
                await self._take_devices(settings)

    async def _use_devices(self, settings: Settings) -> None:
        async with self._changing_to(settings):
            await self._take_devices(settings)

    @contextlib.asynccontextmanager
    async def _changing_to(self, settings: Settings) -> AsyncIterator[None]:
        board = self.live.board
        async with self._changing_devices:
            await board.relay.require_rest(settings.wiring())
            with board.changing_to(settings.board):
                yield

    async def _take_devices(self, settings: Settings) -> None:
        await self.live.board.relay.use(settings.wiring(), settings.board.timing())
        self.station.use(settings)
        devices = {name: getattr(settings, name) for name in ("mode", "relay", "board", "scale")}
        self.settings = self.settings.model_copy(update=devices)
        self.feed.post("health", self.health())

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[list[asyncio.Task[None]]]:
        """Gives the tasks that must keep going. If one ends, so must the table."""
        async with contextlib.AsyncExitStack() as stack:
            stack.callback(self.station.close)
            tasks = [asyncio.create_task(self.live.tick())]
            stack.callback(lambda: [task.cancel() for task in tasks])
            self.feed.post("health", self.health())  # First, so that an arena knows which journal the game is from.
            await self.desk_link.open()
            await self.live.open()
            await self.inspector.open()
            self.station.open()
            stack.push_async_callback(self._publishers.stop)
            await self._publishers.start()
            tasks.append(asyncio.create_task(self._publishers.watch()))
            await self._publishers.own_link.tried.wait()
            stack.callback(asyncio.create_task(self.live.catch_up()).cancel)
            tasks.append(asyncio.create_task(self._watch_health()))
            stack.push_async_callback(self.live.close)
            stack.push_async_callback(self.store.prepare_to_close)
            yield tasks

    def state(self) -> State:
        now = time.monotonic()
        return {
            "table": self.id,
            "journal_id": self.store.id,
            "seq": self.store.seq,
            "game": self.live.game(),
            "board": self.live.board.view(now),
            "clock": self.live.clocks(),
            "scale": self.station.view(now),
            "health": self.health(),
            "assignment": self.desk_link.offer,
            "desk": self.desk_link.view(),
        }

    def health(self) -> Health:
        relay, scale, mode = self.live.board.relay, self.station.view(time.monotonic()), self.settings.mode
        relay_words = {
            Mode.GPIO: "Ready." if relay.realtime else "Ready, but a busy table may time a run less exactly.",
            Mode.PICO: "Ready: the Pico switches the board.",
            Mode.SIMULATED: "Simulated: no pin is switched.",
            Mode.MANUAL: "None: tones time the cord switch.",
        }
        scale_ok = scale["state"] not in ("disconnected", "silent", "unreadable", "error") and not self.station.doubt
        scale_words = "Simulated." if scale["simulated"] else "Connected."
        store_trouble = self.store.trouble
        parts = [
            Part(name="relay", ok=relay.ready, message=relay.plain_trouble, detail=relay.trouble)
            if relay.trouble
            else Part(name="relay", ok=relay.ready, message=relay_words[mode]),
            Part(name="scale", ok=scale_ok, message=scale_words if scale_ok and scale["format"] else scale["message"]),
            Part(name="journal", ok=not store_trouble, message=store_trouble or "Saving everything."),
        ]
        own = self._publishers.own_link
        parts.append(_link_health("broker", own))
        reached = parts[-1]["message"] if own.connected else "The scoreboards are cut off."
        parts[-1]["message"] = f"{reached} {self._broker.in_plain_words()}"
        if self._broker.fault:
            parts[-1]["detail"] = self._broker.fault
        if self.hall_link:
            parts.append(_link_health("hall broker", self.hall_link))
        if trouble := self.settings_trouble:
            parts.append(Part(name="settings", ok=False, message=trouble.plain))
        if lost := self.rulesets.trouble:
            parts.append(Part(name="rules", ok=False, message=f"{lost} Choose again on the Rules page."))
        return {"table": self.id, "journal_id": self.store.id, "mode": mode, "parts": parts}

    async def _watch_health(self) -> None:
        for tick in itertools.count():
            # Said again every few seconds, so that an arena can tell when two tables share an id.
            self.feed.post("health", self.health(), again=tick % 6 == 0)
            link, in_hall = self.hall_link or self._publishers.own_link, self.hall_link is not None
            self.desk_link.watch(connected=link.connected, failed=bool(link.fault), in_hall=in_hall)
            await asyncio.sleep(self._health_s)

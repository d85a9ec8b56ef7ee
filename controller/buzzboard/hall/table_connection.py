"""The table's publishers: one to its own broker, and one to the hall's while it is in a hall."""

import asyncio
from dataclasses import dataclass

from buzzboard.feed.address import Address
from buzzboard.feed.link import BrokerConnection, Locate
from buzzboard.feed.publisher import Publisher
from buzzboard.hall.desk_link import DeskLink
from buzzboard.store.journal import Store
from buzzboard.system.broadcaster import Broadcaster
from buzzboard.system.intervals import Intervals

OWN_BROKER = "embedded"
"""Its name in the journal."""


@dataclass(frozen=True, slots=True)
class HallBroker:
    name: str
    """In the journal."""
    address: Address
    locate: Locate | None = None


class Publishers:
    def __init__(
        self, own_broker: Address, retained: Broadcaster, store: Store, desk_link: DeskLink, intervals: Intervals
    ) -> None:
        self._own_broker = own_broker
        self._retained = retained
        self._store = store
        self._intervals = intervals
        self._desk_link = desk_link
        self._publishers: list[Publisher] = []
        self._publishing: dict[Publisher, asyncio.Task[None]] = {}
        self._failed: asyncio.Queue[asyncio.Task[None]] = asyncio.Queue()

    @property
    def own_link(self) -> BrokerConnection:
        return self._publishers[0].link

    @property
    def hall_link(self) -> BrokerConnection | None:
        return self._publishers[-1].link if len(self._publishers) > 1 else None

    def aim(self, table: str, hall: HallBroker | None) -> None:
        """While nothing is being published."""
        retained, store, intervals = self._retained, self._store, self._intervals
        self._publishers = [Publisher(OWN_BROKER, self._own_broker, table, retained, store, intervals, forgetful=True)]
        if hall:
            self._publishers.append(Publisher(hall.name, hall.address, table, retained, store, intervals))
            self._publishers[-1].link.locate = hall.locate
        self._publishers[-1].on_assignment = self._desk_link.offered  # The hall's broker, if there is one.
        self._publishers[-1].on_tournament = self._desk_link.told

    async def start(self) -> None:
        for publisher in self._publishers:
            await publisher.open()
            self._publishing[publisher] = asyncio.create_task(publisher.run())
            self._publishing[publisher].add_done_callback(self._note_failure)

    async def stop(self, *, clear_own: bool = False) -> None:
        while self._publishing:
            publisher, task = self._publishing.popitem()
            await publisher.leave(task, clear=clear_own and publisher.name == OWN_BROKER)

    async def watch(self) -> None:
        """Publishers come and go, so this fails in the place of any that does."""
        await (await self._failed.get())

    def _note_failure(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and task.exception():
            self._failed.put_nowait(task)

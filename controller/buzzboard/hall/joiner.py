"""A table's side of joining a hall, finding it again, and leaving it. `hall/joining` explains the exchange."""

import asyncio
import contextlib
import logging
import math
from collections.abc import Callable
from typing import Literal

from pydantic import Field
from typing_extensions import TypedDict

from buzzboard.base import BuzzboardError, Identifier, LenientModel, Refusal, Unavailable
from buzzboard.feed.address import Address
from buzzboard.hall.discovery import FoundHall, can_discover, find_halls
from buzzboard.hall.joining import (
    REQUEST_LIFE_S,
    Asked,
    Asking,
    Hex,
    Key,
    Place,
    Standing,
    Verdict,
    ask,
    check_in,
    keep,
    machine_name,
    read_kept,
    resolve,
)
from buzzboard.hall.table_connection import HallBroker, HallConnection
from buzzboard.settings.model import Settings
from buzzboard.system.intervals import Intervals

log = logging.getLogger(__name__)
FILE = "hall.json"
LAPSED = "The request has lapsed, or the hall was restarted. Ask again."
FIXED = "This table's settings already name its hall. To join from here, take “broker” out of them."


class Membership(LenientModel):
    hall_id: Hex
    name: str
    table: Identifier
    key: Hex = Field(repr=False)
    place: Place
    """Where the hall was last found. Its host may be a name."""
    mqtt_port: int


def kept_membership(settings: Settings) -> Membership | None:
    """A broker or another id in the settings comes first."""
    kept = None if settings.broker else read_kept(settings.folder / FILE, Membership)
    if kept and settings.fixed_table not in (None, kept.table):
        log.warning("The hall knows this table as %s, not %s, so it must join again.", kept.table, settings.table)
        return None
    return kept


class JoinView(TypedDict):
    stage: Literal["alone", "asking", "joined", "fixed"]
    """`fixed` if the settings name a hall's broker."""
    table: str
    hall: str | None
    code: str | None
    connected: bool
    notice: str | None
    """How the last request or membership ended, in plain words."""
    can_search: bool
    halls: list[FoundHall] | None
    """Null until a search has ended."""


class Joiner:
    """One task, `run`, does all the joining and leaving, so that no two moves can cross."""

    def __init__(
        self,
        hall: HallConnection,
        settings: Settings,
        host: str,
        port: int,
        clock: Callable[[], float],
        intervals: Intervals,
    ) -> None:
        """`host` and `port` are those that the table's pages are bound to."""
        self.membership = membership = kept_membership(settings)
        self.on_move: Callable[[], None] = lambda: None
        """Called once `membership` has changed, before the table's id follows it."""
        self._hall, self._settings, self._host, self._port = hall, settings, host, port
        self._clock, self._intervals = clock, intervals
        self._wanted: Place | None = None
        self._asked: Asked | None = None
        self._notice: str | None = None
        self._halls: list[FoundHall] | None = None
        self._search: asyncio.Task[None] | None = None
        self._searched = -math.inf
        self._asking, self._leaving = asyncio.Event(), asyncio.Event()
        self._writing = asyncio.Lock()
        if membership:
            hall.place_in(membership.table, self._broker_of(membership))
        else:
            fixed = Address.parse(settings.broker) if settings.broker else None
            hall.place_in(settings.table, HallBroker(str(fixed), fixed) if fixed else None)

    def view(self) -> JoinView:
        hall, link = self.membership or self._asked, self._hall.hall_link
        view: JoinView = {
            "stage": "joined" if self.membership else "asking" if self._wanted else "alone",
            "table": self._hall.feed.table,
            "hall": hall.name if hall else None,
            "code": self._asked.code if self._asked else None,
            "connected": bool(link and link.connected),
            "notice": self._notice,
            "can_search": can_discover(self._host),
            "halls": self._halls,
        }
        if self._settings.broker:
            view["stage"] = "fixed"
        return view

    def search(self) -> asyncio.Task[None]:
        async def look() -> None:
            self._halls = await find_halls(self._host, self._intervals.hall_listen_s)
            self._searched = self._clock()

        if self._search is None or self._search.done():
            self._search = asyncio.create_task(look())
        return self._search

    def ask(self, address: str) -> None:
        place = Place.parse(address)
        if self._settings.broker:
            raise Refusal("fixed_broker", "this table's broker is set by a flag or its config file", plain=FIXED)
        if place == self._wanted:
            return
        if self.membership or self._wanted:
            raise Refusal("in_a_hall", "This table is in a hall, or has asked to join one. Leave that one first.")
        self._wanted, self._notice = place, None
        self._asking.set()

    def leave(self) -> None:
        """Or stop asking."""
        if self.membership or self._wanted:
            self._leaving.set()

    async def run(self) -> None:
        while True:
            if self.membership:
                await self._leaving.wait()
                membership = self.membership
                await self._move(None)
                await self._say_goodbye(membership.place, Key(membership.key))
            else:
                self._leaving.clear()
                if not self._wanted:
                    await self._asking.wait()
                assert self._wanted
                try:
                    await self._join(self._wanted)
                except BuzzboardError as error:
                    self._notice = error.plain
                self._wanted = self._asked = None
                self._asking.clear()

    async def _join(self, given: Place) -> None:
        key, place = Key.new(), await resolve(given)
        asking = Asking(key=key.secret, name=machine_name(), table=self._settings.fixed_table)
        asked = self._asked = await ask(place, asking)
        verdict = await self._await_the_desk(place, key)
        if verdict is None or verdict.table is None:
            await self._say_goodbye(place, key)
            return
        name, table, port = asked.name, verdict.table, verdict.mqtt_port
        await self._move(
            Membership(hall_id=asked.hall_id, name=name, table=table, key=key.secret, place=given, mqtt_port=port)
        )

    async def _await_the_desk(self, place: Place, key: Key) -> Verdict | None:
        """None if the request is taken back."""
        deadline = self._clock() + REQUEST_LIFE_S + self._intervals.hall_search_s
        while not self._leaving.is_set():
            try:
                verdict = await check_in(place, key, self._port)
            except Unavailable:
                pass  # The network may be back in time.
            except Refusal:
                raise Refusal("lapsed", LAPSED) from None
            else:
                if verdict.standing is Standing.JOINED:
                    return verdict
                if verdict.standing is not Standing.WAITING:
                    raise Refusal("refused", "The desk turned this table down.")
            if self._clock() > deadline:
                raise Refusal("lapsed", LAPSED)
            await asyncio.sleep(self._intervals.join_poll_s)
        return None

    async def _say_goodbye(self, place: Place, key: Key) -> None:
        with contextlib.suppress(BuzzboardError):  # A hall that is away lists the table until its desk removes it.
            await check_in(await resolve(place), key, self._port, leaving=True)

    async def _move(self, membership: Membership | None) -> None:
        await self._keep(membership)
        self.membership = membership
        self.on_move()
        if membership:
            await self._hall.move_to(membership.table, self._broker_of(membership))
        else:
            await self._hall.move_to(self._settings.table, None)

    async def _keep(self, membership: Membership | None) -> None:
        try:
            async with self._writing:
                await keep(self._settings.folder / FILE, membership)
        except Unavailable as error:
            log.warning("%s", error)
            self._notice = "That could not be saved, so it lasts only until this table is restarted."

    def _broker_of(self, membership: Membership) -> HallBroker:
        return HallBroker(
            f"hall:{membership.hall_id}", Address(membership.place.host, membership.mqtt_port), self._find
        )

    async def _find(self) -> Address:
        """The broker with our login, once the machine that has it has proved itself."""
        if membership := self.membership:
            if address := await self._try(membership, membership.place):
                return address
            if self._clock() - self._searched > self._intervals.hall_search_s and not self._leaving.is_set():
                await asyncio.shield(self.search())
                for hall in self._halls or []:
                    for found in hall["addresses"] if hall["hall_id"] == membership.hall_id else []:
                        if address := await self._try(membership, Place.parse(found)):
                            return address
        raise ConnectionError("the hall cannot be found")

    async def _try(self, membership: Membership, given: Place) -> Address | None:
        key = Key(membership.key)
        try:
            place = await resolve(given)
            verdict = await check_in(place, key, self._port)
        except BuzzboardError:
            return None
        if self._leaving.is_set():
            return None
        if verdict.standing is not Standing.JOINED:
            self._notice = f"The desk has removed this table from {membership.name}."
            self._leaving.set()
            return None
        if (given, verdict.mqtt_port) != (membership.place, membership.mqtt_port):
            self.membership = membership.model_copy(update={"place": given, "mqtt_port": verdict.mqtt_port})
            await self._keep(self.membership)
        return Address(place.host, verdict.mqtt_port, username=membership.table, password=key.password)

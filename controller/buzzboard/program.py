"""The start-up that a table and an arena share, and the program that it leads to."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from buzzboard.feed.address import Address
from buzzboard.game.storage import GAME_RECORDS
from buzzboard.hall.listener import HallListener
from buzzboard.hall.members import Members
from buzzboard.health.service import Table
from buzzboard.inspection.storage import INSPECTION_RECORD
from buzzboard.league.service import Desk
from buzzboard.league.storage import TOURNAMENT_RECORD
from buzzboard.rulesets.catalog import Rulesets
from buzzboard.rulesets.ruleset import load
from buzzboard.rulesets.service import RulesetStore
from buzzboard.rulesets.storage import RULESET_RECORD
from buzzboard.settings.layers import LoadedSettings, SettingSource
from buzzboard.settings.model import Settings
from buzzboard.store.journal import DataFolder, Journal, Store
from buzzboard.store.records import JournalHistory, RecordTypes
from buzzboard.system.intervals import Intervals
from buzzboard.system.sockets import listen
from buzzboard.system.systemd import WATCHDOG_S, notify_systemd
from buzzboard.teams.storage import TEAM_RECORD
from buzzboard.web.pairing import Pairing, keep_token, kept_token
from buzzboard.web.server import web_server
from buzzboard.web.site import Site

RECORD_TYPES = RecordTypes(*GAME_RECORDS.values(), INSPECTION_RECORD, RULESET_RECORD, TEAM_RECORD, TOURNAMENT_RECORD)
DEFAULT_HTTP_PORT = 8080
SCOREBOARD_PAGES = ("scoreboard", "overlay")
DESK_PAGES = ("hall", "bracket", "coach", "desk", "leaders", "team")


@dataclass(frozen=True, slots=True)
class Program:
    """All of it is at work, but nothing answers on `listener` until `app` is served there."""

    app: web.Application
    listener: socket.socket
    site: Site
    broker: Address
    """The one that its pages hear."""
    tasks: list[asyncio.Task[None]]
    """If one of these ends, so must the program."""
    table: Table | None = None
    """None on an arena."""
    members: Members | None = None
    """On an arena that runs the hall's broker."""

    @contextlib.asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        async with web_server(self.app, self.listener):
            try:
                yield
            finally:
                if self.table:  # First on the way out, while the pages can still tell of it.
                    await self.table.live.board.relay.close()


def known_rulesets(settings: Settings) -> Rulesets:
    return Rulesets(load(settings.rules), sorted(settings.folder.glob("rulesets/[!.]*.toml")))


def listening(host: str, port: int | None, default: int, flag: str, say: Callable[[str], None]) -> socket.socket:
    listener = listen(host, port, default, flag)
    if port is None and (taken := listener.getsockname()[1]) != default:
        say(f"Port {default} is taken, so {taken} is used instead.")
    return listener


@contextlib.asynccontextmanager
async def opened_store(
    folder: DataFolder, name: str, intervals: Intervals
) -> AsyncIterator[tuple[Store, JournalHistory]]:
    opening = asyncio.ensure_future(asyncio.to_thread(Journal, folder, name, RECORD_TYPES.describe, intervals))
    while not (await asyncio.wait([opening], timeout=WATCHDOG_S))[0]:
        notify_systemd(f"EXTEND_TIMEOUT_USEC={60 * 10**6}")  # Upgrading a large journal on a small Pi takes minutes.
    store = Store(opening.result())
    watching = asyncio.create_task(store.watch(intervals.journal_check_s))
    try:
        yield store, JournalHistory(store.journal, RECORD_TYPES)
    finally:
        watching.cancel()
        await store.close()


async def opened_shelf(
    settings: LoadedSettings, rulesets: Rulesets, store: Store, history: JournalHistory
) -> RulesetStore:
    fixed_by = None
    if fixed := settings.layers.holder("rules"):
        fixed_by = "the config file" if fixed.source is SettingSource.CONFIG else f"the flag {fixed.where}"
    ruleset_store = RulesetStore(rulesets, store, history, fixed_by)
    await ruleset_store.open()
    return ruleset_store


def pairing_for(folder: DataFolder, token: str | None) -> Pairing:
    if token is None:
        token = kept_token(folder.path)
        folder.on_remade = partial(keep_token, folder.path, token)
    return Pairing(token)


@contextlib.asynccontextmanager
async def listening_to(hall: HallListener, desk: Desk | None) -> AsyncIterator[list[asyncio.Task[None]]]:
    """Gives the tasks that must keep going."""
    if desk:
        await desk.open()
    tasks = [
        asyncio.create_task(work) for work in ((hall.link.run(desk.offer), desk.run()) if desk else (hall.link.run(),))
    ]
    try:
        yield tasks
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=1)

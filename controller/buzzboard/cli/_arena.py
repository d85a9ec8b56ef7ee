"""`buzzboard arena`: the hall's pages and the tournament, from a broker."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence

from buzzboard.arena import Desk, Hall, Members
from buzzboard.cli._hall_broker import hall_broker
from buzzboard.cli._service import (
    DEFAULT_HTTP_PORT,
    begin,
    listening,
    opened_shelf,
    opened_store,
    pairing_for,
    say,
    until_stopped,
    welcome,
)
from buzzboard.joining import announce
from buzzboard.journal import DataFolder
from buzzboard.mqtt import Address
from buzzboard.rulesets import Rulesets, load
from buzzboard.settings import LoadedSettings, Settings
from buzzboard.system import MOST_FILES, share_files
from buzzboard.web import DESK_ROUTES, MEMBER_ROUTES, RULES_ROUTES, SITE_ROUTES, Reception, Route, Site, web_server

SCOREBOARD_PAGES = ("scoreboard", "overlay")
DESK_PAGES = ("hall", "bracket", "coach", "desk", "leaders", "team")


def known_rulesets(settings: Settings) -> Rulesets:
    return Rulesets(load(settings.rules), sorted(settings.folder.glob("rulesets/[!.]*.toml")))


@contextlib.asynccontextmanager
async def listening_to(hall: Hall, desk: Desk | None) -> AsyncIterator[list[asyncio.Task[None]]]:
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


async def arena(settings: LoadedSettings, *, run_broker: bool = False) -> None:
    rulesets, broker = known_rulesets(settings), Address.parse(settings.broker or "mqtt://127.0.0.1")
    async with contextlib.AsyncExitStack() as stack:
        stop, shares = stack.enter_context(begin()), share_files(at_least=MOST_FILES)
        folder = stack.enter_context(contextlib.closing(DataFolder(settings.folder)))
        store, history = await stack.enter_async_context(opened_store(folder, "arena"))
        shelf = await opened_shelf(settings, rulesets, store, history)
        pairing = pairing_for(folder, settings.token)
        http = stack.enter_context(listening(settings.host, settings.port, DEFAULT_HTTP_PORT, "--port"))
        own, broker_tasks = await stack.enter_async_context(hall_broker(settings, shares)) if run_broker else (None, [])
        broker = own.address if own else broker
        hall = Hall(broker)
        desk = Desk(hall, store, history, rulesets)
        tasks = await stack.enter_async_context(listening_to(hall, desk))
        pages = (*DESK_PAGES, "rules", *SCOREBOARD_PAGES)
        site = Site(pairing, hall, store, settings.host, http.getsockname()[1], None, pages)
        services: list[tuple[Sequence[Route], object]] = [(SITE_ROUTES, site), (DESK_ROUTES, desk)]
        services.append((RULES_ROUTES, shelf))
        lines = {"Hall": f"{site.origin}/hall", "MQTT": str(broker), "Data": str(settings.folder)}
        if own:
            members = Members(folder.path, hall, own)
            services.append((MEMBER_ROUTES, Reception(members, site)))
            site.pages += ("cards",)
            tasks.append(asyncio.create_task(announce(http.getsockname()[0], site.port, members.hall_id, members.name)))
            lines["Tables"] = f"choose Join a hall at each, then {members.name}, or type {site.origin}"
        await stack.enter_async_context(web_server(http, shares, pairing, services, site.pages))
        say("The Buzzboard arena is ready. Ctrl-C stops it.")
        welcome(site, lines)
        await until_stopped(stop, [*broker_tasks, *tasks])

"""Builds an arena: the hall's pages and the tournament, from a broker."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Sequence

from buzzboard.all_routes import DESK_ROUTES, MEMBER_ROUTES, RULES_ROUTES, SITE_ROUTES
from buzzboard.feed.address import Address
from buzzboard.hall.broker import hall_broker
from buzzboard.hall.joining import announce
from buzzboard.hall.listener import HallListener
from buzzboard.hall.member_routes import Reception
from buzzboard.hall.members import Members
from buzzboard.league.service import Desk
from buzzboard.program import (
    DEFAULT_HTTP_PORT,
    DESK_PAGES,
    SCOREBOARD_PAGES,
    Program,
    known_rulesets,
    listening,
    listening_to,
    opened_shelf,
    opened_store,
    pairing_for,
)
from buzzboard.settings.layers import LoadedSettings
from buzzboard.store.journal import DataFolder
from buzzboard.system.intervals import Intervals
from buzzboard.system.sockets import MOST_FILES, allot_connections
from buzzboard.web.routing import Route
from buzzboard.web.server import web_app
from buzzboard.web.site import Site


@contextlib.asynccontextmanager
async def build_arena(
    settings: LoadedSettings,
    clock: Callable[[], float],
    intervals: Intervals,
    say: Callable[[str], None],
    *,
    run_broker: bool = False,
) -> AsyncIterator[Program]:
    """`clock` gives monotonic seconds. Pairing codes and requests to join go by it. `say` takes notices."""
    rulesets, broker = known_rulesets(settings), Address.parse(settings.broker or "mqtt://127.0.0.1")
    quotas = allot_connections(at_least=MOST_FILES)
    async with contextlib.AsyncExitStack() as stack:
        folder = stack.enter_context(contextlib.closing(DataFolder(settings.folder)))
        store, history = await stack.enter_async_context(opened_store(folder, "arena", intervals))
        ruleset_store = await opened_shelf(settings, rulesets, store, history)
        pairing = pairing_for(folder, settings.token)
        http = stack.enter_context(listening(settings.host, settings.port, DEFAULT_HTTP_PORT, "--port", say))
        bound_to, port = http.getsockname()[:2]
        own, broker_tasks = None, list[asyncio.Task[None]]()
        if run_broker:
            own, broker_tasks = await stack.enter_async_context(hall_broker(settings, quotas, intervals, say))
            broker = own.address
        hall = HallListener(broker, clock, intervals)
        desk = Desk(hall, store, history, rulesets, intervals)
        tasks = await stack.enter_async_context(listening_to(hall, desk))
        site = Site(pairing, hall, store, settings.host, port, None, (*DESK_PAGES, "rules", *SCOREBOARD_PAGES), clock)
        services: list[tuple[Sequence[Route], object]] = [(SITE_ROUTES, site), (DESK_ROUTES, desk)]
        services.append((RULES_ROUTES, ruleset_store))
        members = Members(folder.path, hall, own, clock) if own else None
        if members:
            services.append((MEMBER_ROUTES, Reception(members, site)))
            site.pages += ("cards",)
            announcing = announce(bound_to, port, members.hall_id, members.name, intervals.address_check_s)
            tasks.append(asyncio.create_task(announcing))
        app = web_app(quotas, pairing, services, site.pages)
        yield Program(app, http, site, broker, [*broker_tasks, *tasks], members=members)

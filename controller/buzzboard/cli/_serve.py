"""`buzzboard serve`: a table, its broker, the subscriber that feeds its scoreboards, and the web server."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine

from buzzboard.arena._desk import Desk
from buzzboard.arena._hall import Hall
from buzzboard.cli._arena import DESK_PAGES, SCOREBOARD_PAGES, known_rulesets, listening_to
from buzzboard.cli._service import DEFAULT_HTTP_PORT, begin, listening, opened_store, say, until_stopped, welcome
from buzzboard.mqtt._address import DEFAULT_PORT, Address
from buzzboard.mqtt._broker import embedded_broker
from buzzboard.table._settings import Settings
from buzzboard.table._table import Table
from buzzboard.web import _desk_routes, _inspection_routes, _site_routes, _table_routes
from buzzboard.web._pairing import Pairing, kept_token
from buzzboard.web._routes import Routes
from buzzboard.web._server import web_server
from buzzboard.web._site_routes import Site

TABLE_PAGES = ("console", "inspection", "certificate", "games", *SCOREBOARD_PAGES)


async def serve(settings: Settings, player: Callable[[Table], Coroutine[None, None, None]] | None = None) -> None:
    """`player` is run beside the table, for the demo."""
    stop, folder = begin(), settings.folder
    rulesets = known_rulesets(settings)
    hall_broker = Address.parse(settings.broker) if settings.broker else None
    for warning in settings.board.warnings():
        say(f"WARNING: {warning}")
    async with contextlib.AsyncExitStack() as stack:
        store = await stack.enter_async_context(opened_store(folder, settings.table))
        pairing = Pairing(settings.token or kept_token(folder))
        http = stack.enter_context(listening(settings.host, settings.port, DEFAULT_HTTP_PORT, "--port"))
        mqtt = stack.enter_context(listening(settings.mqtt_host, settings.mqtt_port, DEFAULT_PORT, "--mqtt-port"))
        own_broker = await stack.enter_async_context(embedded_broker(mqtt))
        hall = Hall(own_broker)
        desk = None if hall_broker else Desk(hall, store, rulesets)  # In a hall, the arena has the desk.
        tasks = await stack.enter_async_context(listening_to(hall, desk))
        await hall.link.tried.wait()
        brokers = {"embedded": own_broker} | ({str(hall_broker): hall_broker} if hall_broker else {})
        table = Table(settings, rulesets, store, brokers)
        table_tasks = await stack.enter_async_context(table.running())
        pages = (*TABLE_PAGES, *(DESK_PAGES if desk else ()))
        site = Site(pairing, hall, settings.host, http.getsockname()[1], settings.table, pages)
        services: list[tuple[Routes, object]] = [
            (_site_routes.routes, site),
            (_table_routes.routes, table),
            (_inspection_routes.routes, table),
        ]
        if desk:
            services.append((_desk_routes.routes, desk))
        await stack.enter_async_context(web_server(http, pairing, services, pages))
        stack.callback(table.play.board.halt)  # The first thing done on the way out.
        say(f"Buzzboard table '{settings.table}' is ready ({settings.mode}). Ctrl-C stops it.")
        feed = f"{own_broker}, under buzzboard/{settings.table}/" + (f", and {hall_broker}" if hall_broker else "")
        welcome(site, {"Scoreboard": f"{site.origin}/scoreboard", "MQTT": feed, "Data": str(folder)})
        if player:
            tasks.append(asyncio.create_task(player(table)))
            stack.callback(tasks[-1].cancel)
        await until_stopped(stop, [*tasks, *table_tasks])

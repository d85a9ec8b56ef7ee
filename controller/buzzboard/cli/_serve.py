"""`buzzboard serve`: a table, its broker, the subscriber that feeds its scoreboards, and the web server."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Coroutine
from dataclasses import replace
from functools import partial

from buzzboard.arena import Desk, Hall
from buzzboard.board import PinFault
from buzzboard.cli._arena import DESK_PAGES, SCOREBOARD_PAGES, known_rulesets, listening_to
from buzzboard.cli._own_broker import own_broker
from buzzboard.cli._own_desk import OwnDesk
from buzzboard.cli._running import noting_address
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
from buzzboard.common import Unavailable
from buzzboard.journal import DataFolder
from buzzboard.mqtt import DEFAULT_PORT, Address
from buzzboard.settings import Choices, LoadedSettings, RelayChoice, Settings
from buzzboard.setup import Setup
from buzzboard.system import share_files
from buzzboard.table import Joiner, Relay, Table, kept_membership
from buzzboard.web import JOIN_ROUTES, RULES_ROUTES, SETTINGS_ROUTES, SITE_ROUTES, TABLE_ROUTES, Site, web_server

TABLE_PAGES = (
    "start",
    "console",
    "inspection",
    "certificate",
    "teams",
    "rules",
    "games",
    "join",
    "settings",
    *SCOREBOARD_PAGES,
)
FILES = 1024
"""pyserial waits with select(), which cannot take a file numbered higher, so a table asks for no more."""
NO_GPIO = """\
The relay's pins cannot be opened: {fault}
  To try Buzzboard with no hardware:     buzzboard serve --simulate
  To play with the board's cord switch:  buzzboard serve --manual
  To switch the board with a Pico:       buzzboard serve --relay PORT"""


def _relay(settings: Settings) -> Relay:
    return Relay(settings.wiring(), settings.board.timing())


def _may_do_without_pins(settings: LoadedSettings) -> bool:
    """Only if the page's choices, or their loss, led to the pins: the page must be there to mend that."""
    layers = settings.layers
    if layers.holder("mode"):
        return False
    return layers.trouble is not None or layers.choosing(Choices()).mode is not settings.mode


def _with_the_cord_switch(settings: LoadedSettings, fault: PinFault) -> LoadedSettings:
    layers = settings.layers
    plain = "The relay's pins cannot be used, so the board is on its cord switch. Choose a relay again in Settings."
    trouble = layers.trouble or Unavailable("no_gpio", f"The relay's pins cannot be opened: {fault}", plain=plain)
    choices = layers.choices.model_copy(update={"relay": RelayChoice(mode="manual")})
    return replace(layers, trouble=trouble).choosing(choices)


@contextlib.asynccontextmanager
async def _folder_and_relay(settings: LoadedSettings) -> AsyncIterator[tuple[DataFolder, Relay, LoadedSettings]]:
    """An earlier table may have left the pin on, so only another table that is running keeps us from driving it off."""
    relay = _relay(settings)
    with contextlib.ExitStack() as stack:
        try:
            folder = stack.enter_context(contextlib.closing(DataFolder(settings.folder)))
        except Unavailable as error:
            if error.code != "data_in_use":
                with contextlib.suppress(PinFault):
                    await relay.open()
                    await relay.close()
            raise
        try:
            await relay.open(wait_for_pico=True)
        except PinFault as fault:
            if not _may_do_without_pins(settings):
                raise Unavailable("no_gpio", NO_GPIO.format(fault=fault)) from None
            settings = _with_the_cord_switch(settings, fault)
            relay = _relay(settings)
            await relay.open()
        try:
            yield folder, relay, settings
        finally:
            await relay.close()


async def serve(
    settings: LoadedSettings,
    player: Callable[[Table], Coroutine[None, None, None]] | None = None,
    on_ready: Callable[[Site], None] = lambda _: None,
) -> None:
    """`player` is run beside the table, for the demo."""
    async with contextlib.AsyncExitStack() as stack:
        stop, shares = stack.enter_context(begin()), share_files(at_least=FILES)
        folder, relay, settings = await stack.enter_async_context(_folder_and_relay(settings))
        note_address = stack.enter_context(noting_address(folder.path))
        rulesets = known_rulesets(settings)
        hall_broker = Address.parse(settings.broker) if settings.broker else None
        if trouble := settings.layers.trouble:
            say(f"WARNING: {trouble.plain}\n  {trouble.message}")
        for warning in settings.board.warnings():
            say(f"WARNING: {warning}")
        store, history = await stack.enter_async_context(opened_store(folder, settings.table))
        shelf = await opened_shelf(settings, rulesets, store, history)
        pairing = pairing_for(folder, settings.token)
        http = stack.enter_context(listening(settings.host, settings.port, DEFAULT_HTTP_PORT, "--port"))
        broker = own_broker(settings, shares.subscribers)
        take_port = partial(listening, settings.mqtt_host, settings.mqtt_port, DEFAULT_PORT, "--mqtt-port")
        broker_tasks = await stack.enter_async_context(broker.running(take_port))
        hall = Hall(broker.address)
        desk = None if hall_broker else Desk(hall, store, history, rulesets)  # In a hall, the arena has the desk.
        pages, (bound_to, port) = (*TABLE_PAGES, *(DESK_PAGES if desk else ())), http.getsockname()[:2]
        site = Site(pairing, hall, store, settings.host, port, settings.table, pages)
        own_desk, membership = OwnDesk(site, settings.table), kept_membership(settings)
        own_desk.follow(membership)
        tasks = await stack.enter_async_context(listening_to(hall, desk))
        await hall.link.tried.wait()
        table = Table(settings, relay, rulesets, store, history, broker, hall_broker)
        setup = Setup(table, settings, broker)
        joiner = Joiner(table, membership, bound_to, port)
        joiner.on_move = lambda: own_desk.follow(joiner.membership)
        table_tasks = await stack.enter_async_context(table.running())
        joiner_tasks = await stack.enter_async_context(joiner.running())
        services = [(SITE_ROUTES, site), (TABLE_ROUTES, table), (JOIN_ROUTES, joiner), (SETTINGS_ROUTES, setup)]
        services.append((RULES_ROUTES, shelf))
        if desk:
            services.append((tuple(own_desk.routes()), desk))
        await stack.enter_async_context(web_server(http, shares, pairing, services, pages, lambda it: it in site.pages))
        stack.push_async_callback(relay.close)  # First on the way out, while the pages and the feed can tell of it.
        note_address(settings.host, port)
        say(f"Buzzboard table '{table.id}' is ready ({settings.mode}). Ctrl-C stops it.")
        feed = f"{broker.address}, under buzzboard/{table.id}/" + (
            f", and {table.hall_link.address}" if table.hall_link else ""
        )
        welcome(site, {"Scoreboard": f"{site.origin}/scoreboard", "MQTT": feed, "Data": str(folder.path)})
        on_ready(site)
        if player:
            tasks.append(asyncio.create_task(player(table)))
            stack.callback(tasks[-1].cancel)
        await until_stopped(stop, [relay.keeping, *broker_tasks, *tasks, *table_tasks, *joiner_tasks])

"""Builds a table: its relay, its journal, its broker, the subscriber that feeds its scoreboards, and its routes."""

import contextlib
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from functools import partial

from buzzboard.all_routes import JOIN_ROUTES, RULES_ROUTES, SETTINGS_ROUTES, SITE_ROUTES, TABLE_ROUTES
from buzzboard.base import Unavailable
from buzzboard.feed.address import DEFAULT_PORT, Address
from buzzboard.hall.joiner import Joiner, kept_membership
from buzzboard.hall.listener import HallListener
from buzzboard.hall.own_desk import OwnDesk
from buzzboard.health.service import Table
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
from buzzboard.relay.supervisor import Relay
from buzzboard.relay_process import PinFault
from buzzboard.settings.choices import Choices, RelayChoice
from buzzboard.settings.layers import LoadedSettings
from buzzboard.settings.model import Settings, own_broker
from buzzboard.settings.service import SettingsService
from buzzboard.store.journal import DataFolder
from buzzboard.system.intervals import Intervals
from buzzboard.system.sockets import allot_connections
from buzzboard.web.running_at import noting_address
from buzzboard.web.server import web_app
from buzzboard.web.site import Site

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


def _relay(settings: Settings, intervals: Intervals) -> Relay:
    return Relay(settings.wiring(), settings.board.timing(), intervals)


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
async def _folder_and_relay(
    settings: LoadedSettings, intervals: Intervals
) -> AsyncIterator[tuple[DataFolder, Relay, LoadedSettings]]:
    """An earlier table may have left the pin on, so only another table that is running keeps us from driving it off."""
    relay = _relay(settings, intervals)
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
            relay = _relay(settings, intervals)
            await relay.open()
        try:
            yield folder, relay, settings
        finally:
            await relay.close()


@contextlib.asynccontextmanager
async def build_table(
    settings: LoadedSettings, clock: Callable[[], float], intervals: Intervals, say: Callable[[str], None]
) -> AsyncIterator[Program]:
    """`clock` gives monotonic seconds. A game's clocks, pairing codes and the desk's silence go by it.

    The relay and the scale go by the system's clock instead, which their own process and threads read too.
    `say` takes warnings and notices for whoever is starting it.
    """
    quotas = allot_connections(at_least=FILES)
    async with contextlib.AsyncExitStack() as stack:
        folder, relay, settings = await stack.enter_async_context(_folder_and_relay(settings, intervals))
        note_address = stack.enter_context(noting_address(folder.path))
        rulesets = known_rulesets(settings)
        hall_broker = Address.parse(settings.broker) if settings.broker else None
        if trouble := settings.layers.trouble:
            say(f"WARNING: {trouble.plain}\n  {trouble.message}")
        for warning in settings.board.warnings():
            say(f"WARNING: {warning}")
        store, history = await stack.enter_async_context(opened_store(folder, settings.table, intervals))
        ruleset_store = await opened_shelf(settings, rulesets, store, history)
        pairing = pairing_for(folder, settings.token)
        http = stack.enter_context(listening(settings.host, settings.port, DEFAULT_HTTP_PORT, "--port", say))
        broker = own_broker(settings, quotas.subscribers, intervals)
        take_port = partial(listening, settings.mqtt_host, settings.mqtt_port, DEFAULT_PORT, "--mqtt-port", say)
        tasks = [relay.keeping, *await stack.enter_async_context(broker.running(take_port))]
        hall = HallListener(broker.address, clock, intervals)
        # In a hall, the arena has the desk.
        desk = None if hall_broker else Desk(hall, store, history, rulesets, intervals)
        pages, (bound_to, port) = (*TABLE_PAGES, *(DESK_PAGES if desk else ())), http.getsockname()[:2]
        site = Site(pairing, hall, store, settings.host, port, settings.table, pages, clock)
        own_desk, membership = OwnDesk(site, settings.table), kept_membership(settings)
        own_desk.follow(membership)
        tasks += await stack.enter_async_context(listening_to(hall, desk))
        await hall.link.tried.wait()
        table = Table(settings, relay, rulesets, store, history, broker, hall_broker, clock, intervals)
        setup = SettingsService(table, settings, broker)
        joiner = Joiner(table, membership, bound_to, port, clock, intervals)
        joiner.on_move = lambda: own_desk.follow(joiner.membership)
        tasks += await stack.enter_async_context(table.running())
        tasks += await stack.enter_async_context(joiner.running())
        stack.push_async_callback(relay.close)  # First on the way out, while the journal and the feed can tell of it.
        services = [(SITE_ROUTES, site), (TABLE_ROUTES, table), (JOIN_ROUTES, joiner), (SETTINGS_ROUTES, setup)]
        services.append((RULES_ROUTES, ruleset_store))
        if desk:
            services.append((tuple(own_desk.routes()), desk))
        app = web_app(quotas, pairing, services, pages, lambda page: page in site.pages)
        note_address(settings.host, port)
        yield Program(app, http, site, broker.address, tasks, table=table)

"""`buzzboard doctor`: opens each of a stopped table's parts, and has it checked."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Iterator
from functools import partial

from buzzboard.base import BuzzboardError, Finding, Level
from buzzboard.cli._scale_session import ScaleSession
from buzzboard.feed.address import DEFAULT_PORT, Address
from buzzboard.feed.link import BrokerConnection
from buzzboard.health.doctor import NO_SCALE, check_disk, judge_hall_link, judge_own_broker, judge_scale, judge_settings
from buzzboard.program import RECORD_TYPES
from buzzboard.relay.doctor import check_relay, check_timing
from buzzboard.settings.layers import LoadedSettings
from buzzboard.settings.model import Settings
from buzzboard.settings.startup import own_broker
from buzzboard.store.journal import DataFolder, check_journal
from buzzboard.system.sockets import listen

NEEDS_IT_ALL = "The doctor needs the folder and the pins to itself. A running table has one on its Settings page."


async def doctor(settings: LoadedSettings, *, switches: bool, pulse: bool) -> bool:
    """Whether nothing failed."""
    logging.disable(logging.CRITICAL)
    failures = 0
    async for finding in _findings(settings, switches=switches, pulse=pulse):
        print(finding, flush=True)
        failures += finding.level is Level.FAIL
    return failures == 0


async def _findings(settings: LoadedSettings, *, switches: bool, pulse: bool) -> AsyncIterator[Finding]:
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(contextlib.closing(DataFolder(settings.folder)))
        except BuzzboardError as error:
            yield Finding("data", Level.FAIL, error.message, NEEDS_IT_ALL)
            return
        for finding in judge_settings(settings.layers.trouble):
            yield finding
        board, wiring = settings.board, settings.wiring()
        ask = partial(print, flush=True) if switches else None
        for checks in (check_relay(board, wiring, ask=ask, pulse=pulse), check_timing(board, wiring)):
            async for finding in checks:
                yield finding
        yield _check_scale(settings)
        yield await _check_own_broker(settings)
        for finding in (check_disk(settings.folder), *_check_journal(settings)):
            yield finding
        if settings.broker:
            yield await _check_broker(Address.parse(settings.broker))


def _check_scale(settings: Settings) -> Finding:
    if settings.scale.port is None:
        return NO_SCALE
    with contextlib.closing(ScaleSession(settings.scale.port, settings.scale.chosen_format())) as session:
        with contextlib.suppress(BuzzboardError):  # The scale knows why.
            session.wait_for_grams()
        return judge_scale(session.scale, time.monotonic())


async def _check_own_broker(settings: Settings) -> Finding:
    broker = own_broker(settings, most_clients=10)
    try:
        async with broker.running(partial(listen, settings.mqtt_host, settings.mqtt_port, DEFAULT_PORT, "mqtt_port")):
            return judge_own_broker(broker)
    except BuzzboardError as error:
        return Finding("broker", Level.FAIL, "the table's own cannot listen", error.message)


async def _check_broker(address: Address) -> Finding:
    link = BrokerConnection(address, [], lambda *_: None)
    running = asyncio.create_task(link.run())
    await link.tried.wait()
    finding = judge_hall_link(link)
    running.cancel()
    await asyncio.gather(running, return_exceptions=True)
    return finding


def _check_journal(settings: Settings) -> Iterator[Finding]:
    try:
        harm = check_journal(settings.folder, RECORD_TYPES.describe)
    except (OSError, BuzzboardError) as error:
        yield Finding("journal", Level.FAIL, f"it cannot be read: {error}", "Make room, or mend its permissions.")
        return
    if harm:
        mend = "The next start saves all that can be read. 'buzzboard restore' goes back to a backup."
        yield Finding("journal", Level.FAIL, f"it is damaged: {harm}", mend)

"""`buzzboard doctor`: checks this machine, and says how to mend what it finds."""

import asyncio
import contextlib
import logging
import os
import shutil
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from functools import partial

from buzzboard.cli._doctor_board import check_pins, check_timing
from buzzboard.cli._finding import Finding, Level
from buzzboard.cli._kinds import KINDS
from buzzboard.cli._own_broker import own_broker
from buzzboard.cli._scale_session import ScaleSession
from buzzboard.common import BuzzboardError
from buzzboard.journal import DataFolder, damage_in
from buzzboard.mqtt import DEFAULT_PORT, Address, Link
from buzzboard.settings import Settings
from buzzboard.system import listen

LOW_DISK_MIB = 100
SLOW_WRITE_MS = 100


async def doctor(settings: Settings, *, switches: bool, pulse: bool) -> bool:
    """Whether nothing failed."""
    logging.disable(logging.CRITICAL)
    failures = 0
    async for finding in _findings(settings, switches=switches, pulse=pulse):
        print(finding, flush=True)
        failures += finding.level is Level.FAIL
    return failures == 0


async def _findings(settings: Settings, *, switches: bool, pulse: bool) -> AsyncIterator[Finding]:
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(contextlib.closing(DataFolder(settings.folder)))
        except BuzzboardError as error:
            yield Finding("data", Level.FAIL, error.message, "The doctor needs the folder and the pins to itself.")
            return
        for checks in (check_pins(settings, switches=switches, pulse=pulse), check_timing(settings)):
            async for finding in checks:
                yield finding
        for finding in (_check_scale(settings), await _check_own_broker(settings), *_check_disk(settings)):
            yield finding
        if settings.broker:
            yield await _check_broker(Address.parse(settings.broker))


def _check_scale(settings: Settings) -> Finding:
    if settings.scale.port is None:
        return Finding("scale", Level.OK, "none is set up, so weights are typed")
    with contextlib.closing(ScaleSession(settings.scale.port, settings.scale.chosen_format())) as session:
        try:
            return Finding("scale", Level.OK, f"it reads {session.wait_for_grams():f} g")
        except BuzzboardError as error:
            return Finding("scale", Level.FAIL, "no weight" if session.scale.last else "no reading", error.message)


async def _check_own_broker(settings: Settings) -> Finding:
    broker = own_broker(settings, most_clients=10)
    try:
        async with broker.running(partial(listen, settings.mqtt_host, settings.mqtt_port, DEFAULT_PORT, "mqtt_port")):
            text = f"the table's own can listen on port {broker.address.port}. {broker.in_plain_words()}"
    except BuzzboardError as error:
        return Finding("broker", Level.FAIL, "the table's own cannot listen", error.message)
    if broker.fault:
        return Finding("broker", Level.WARN, text, f"What stopped Mosquitto: {broker.fault}.")
    return Finding("broker", Level.OK, text)


async def _check_broker(address: Address) -> Finding:
    link = Link(address, [], lambda *_: None)
    running = asyncio.create_task(link.run())
    await link.tried.wait()
    running.cancel()
    await asyncio.gather(running, return_exceptions=True)
    if link.fault:
        return Finding("hall broker", Level.FAIL, link.fault, "Check that Mosquitto runs, and the address and login.")
    return Finding("hall broker", Level.OK, f"connected to {address}")


def _check_disk(settings: Settings) -> Iterator[Finding]:
    folder = settings.folder
    try:
        free_mib, slowest_ms = shutil.disk_usage(folder).free // 2**20, 0.0
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            for _ in range(10):
                started = time.monotonic()
                file.write(bytes(4096))
                os.fsync(file.fileno())
                slowest_ms = max(slowest_ms, (time.monotonic() - started) * 1000)
        harm = damage_in(folder, KINDS.describe)
    except (OSError, BuzzboardError) as error:
        yield Finding("disk", Level.FAIL, f"{folder} cannot be used: {error}", "Make room, or mend its permissions.")
        return
    text = f"{free_mib} MiB free; the slowest of 10 writes took {slowest_ms:.0f} ms"
    if free_mib < LOW_DISK_MIB or slowest_ms > SLOW_WRITE_MS:
        yield Finding("disk", Level.WARN, text, "Make room, or move to a better SD card.")
    else:
        yield Finding("disk", Level.OK, text)
    if harm:
        mend = "The next start saves all that can be read. 'buzzboard restore' goes back to a backup."
        yield Finding("journal", Level.FAIL, f"it is damaged: {harm}", mend)

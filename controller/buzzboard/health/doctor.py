"""The doctor's checks of the settings, the scale, the brokers, the disk and the journal."""

import asyncio
import os
import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from buzzboard.base import BuzzboardError, Finding, Level
from buzzboard.feed.broker import OwnBroker
from buzzboard.feed.link import BrokerConnection
from buzzboard.relay.doctor import check_timing, judge_running_relay
from buzzboard.scale.service import ScaleService
from buzzboard.scale.state import Scale
from buzzboard.settings.devices import Devices
from buzzboard.store.journal import Damaged, Store, as_backup

LOW_DISK_MIB = 100
SLOW_WRITE_MS = 100
NO_SCALE = Finding("scale", Level.OK, "none is set up, so weights are typed")


def judge_settings(trouble: BuzzboardError | None) -> list[Finding]:
    return [Finding("settings", Level.WARN, trouble.message, trouble.plain)] if trouble else []


def judge_scale(scale: Scale, now: float) -> Finding:
    state, advice = scale.condition(now)
    if scale.last and scale.last.grams is not None and state not in ("silent", "unreadable"):
        return Finding("scale", Level.OK, f"it reads {scale.last.grams:f} g")
    return Finding("scale", Level.FAIL, "no weight" if scale.last else "no reading", scale.exact_fault or advice)


def judge_own_broker(broker: OwnBroker) -> Finding:
    text = f"the table's own broker can listen on port {broker.address.port}. {broker.in_plain_words()}"
    if broker.fault:
        return Finding("broker", Level.WARN, text, f"What stopped Mosquitto: {broker.fault}.")
    return Finding("broker", Level.OK, text)


def judge_hall_link(link: BrokerConnection) -> Finding:
    if link.connected:
        return Finding("hall broker", Level.OK, f"connected to {link.address}")
    mend = "Check that Mosquitto runs, and the address and login."
    return Finding("hall broker", Level.FAIL, link.fault or f"not yet connected to {link.address}", mend)


def check_disk(folder: Path) -> Finding:
    try:
        free_mib, slowest_ms = shutil.disk_usage(folder).free // 2**20, 0.0
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            for _ in range(10):
                started = time.monotonic()
                file.write(bytes(4096))
                os.fsync(file.fileno())
                slowest_ms = max(slowest_ms, (time.monotonic() - started) * 1000)
    except OSError as error:
        return Finding("disk", Level.FAIL, f"{folder} cannot be used: {error}", "Make room, or mend its permissions.")
    text = f"{free_mib} MiB free; the slowest of 10 writes took {slowest_ms:.0f} ms"
    if free_mib < LOW_DISK_MIB or slowest_ms > SLOW_WRITE_MS:
        return Finding("disk", Level.WARN, text, "Make room, or move to a better SD card.")
    return Finding("disk", Level.OK, text)


async def check_running_table(
    devices: Devices, store: Store, broker: OwnBroker, hall_link: BrokerConnection | None
) -> list[Finding]:
    """Nothing of the table's is opened, stopped or sent a command."""
    settings = devices.settings
    return [
        *judge_settings(devices.trouble),
        *judge_running_relay(settings.board, settings.wiring(), devices.board.relay),
        _judge_station(devices.scale, time.monotonic()),
        judge_own_broker(broker),
        *([judge_hall_link(hall_link)] if hall_link else []),
        *[finding async for finding in check_timing(settings.board, settings.wiring())],
        await asyncio.to_thread(check_disk, settings.folder),
        await _check_journal(store),
    ]


def _judge_station(station: ScaleService, now: float) -> Finding:
    view, finding = station.view(now), judge_scale(station.scale, now)
    if view["format"] is None:
        return NO_SCALE
    if finding.level is Level.FAIL:
        return replace(finding, mend=view["message"])  # In a page's words, and not a terminal's.
    return replace(finding, level=Level.WARN, mend=station.doubt) if station.doubt else finding


async def _check_journal(store: Store) -> Finding:
    """By a copy: closing a second handle on the file would drop this process's locks on it."""
    try:
        await asyncio.to_thread(as_backup, await store.submit(store.journal.copy))
    except Damaged:
        return Finding("journal", Level.FAIL, "it is damaged", "Restart Buzzboard, which saves all that can be read.")
    except BuzzboardError as error:
        return Finding("journal", Level.FAIL, error.plain)
    return (
        Finding("journal", Level.WARN, store.trouble) if store.trouble else Finding("journal", Level.OK, "it is whole")
    )

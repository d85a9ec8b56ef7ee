"""The doctor's checks of a table that is running. Nothing of the table's is opened, stopped or spoken to."""

import asyncio
import time
from dataclasses import replace

from buzzboard.common import BuzzboardError
from buzzboard.doctor._board import check_timing, judge_running_relay
from buzzboard.doctor._finding import Finding, Level
from buzzboard.doctor._parts import NO_SCALE, check_disk, judge_hall_link, judge_own_broker, judge_scale, judge_settings
from buzzboard.journal import Damaged, Store, as_backup
from buzzboard.mqtt import OwnBroker
from buzzboard.table import Station, Table


async def check_running_table(table: Table, broker: OwnBroker) -> list[Finding]:
    settings, relay, now = table.settings, table.live.board.relay, time.monotonic()
    return [
        *judge_settings(table.settings_trouble),
        *judge_running_relay(settings, relay),
        _judge_station(table.station, now),
        judge_own_broker(broker),
        *([judge_hall_link(table.hall_link)] if table.hall_link else []),
        *[finding async for finding in check_timing(settings)],
        await asyncio.to_thread(check_disk, settings.folder),
        await _check_journal(table.store),
    ]


def _judge_station(station: Station, now: float) -> Finding:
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

"""The doctor's checks of a table that is running. Nothing of the table's is opened, stopped or spoken to."""

import asyncio
import time

from buzzboard.common import BuzzboardError
from buzzboard.doctor._board import check_timing, judge_running_relay
from buzzboard.doctor._finding import Finding, Level
from buzzboard.doctor._parts import NO_SCALE, check_disk, judge_hall_link, judge_own_broker, judge_scale, judge_settings
from buzzboard.journal import Damaged, Store, as_backup
from buzzboard.mqtt import OwnBroker
from buzzboard.table import Table


async def check_running_table(table: Table, broker: OwnBroker) -> list[Finding]:
    settings, relay, now = table.settings, table.live.board.relay, time.monotonic()
    return [
        *judge_settings(table.settings_trouble),
        *judge_running_relay(settings, relay),
        judge_scale(table.station.scale, now) if table.station.view(now)["format"] else NO_SCALE,
        judge_own_broker(broker),
        *([judge_hall_link(table.hall_link)] if table.hall_link else []),
        *[finding async for finding in check_timing(settings)],
        await asyncio.to_thread(check_disk, settings.folder),
        await _check_journal(table.store),
    ]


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

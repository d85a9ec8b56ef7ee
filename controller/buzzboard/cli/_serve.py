"""`buzzboard serve` and `buzzboard arena`: each builds its program, says where it is, and serves it until stopped."""

import asyncio
import time
from collections.abc import Callable, Coroutine

from buzzboard.arena import build_arena
from buzzboard.cli._service import begin, say, until_stopped, welcome
from buzzboard.game.service import LiveGame
from buzzboard.settings.layers import LoadedSettings
from buzzboard.system.intervals import Intervals
from buzzboard.table import build_table
from buzzboard.web.site import Site


async def serve(
    settings: LoadedSettings,
    intervals: Intervals,
    player: Callable[[LiveGame], Coroutine[None, None, None]] | None = None,
    on_ready: Callable[[Site], None] = lambda _: None,
) -> None:
    """`player` is run beside the table, for the demo."""
    with begin() as stop:
        async with build_table(settings, time.monotonic, intervals, say) as table, table.serving():
            site, table_id, hall_link = table.site, table.hall.feed.table, table.hall.hall_link
            say(f"Buzzboard table '{table_id}' is ready ({table.devices.settings.mode}). Ctrl-C stops it.")
            hall_broker = f", and {hall_link.address}" if hall_link else ""
            feed = f"{table.broker}, under buzzboard/{table_id}/{hall_broker}"
            welcome(site, {"Scoreboard": f"{site.origin}/scoreboard", "MQTT": feed, "Data": str(settings.folder)})
            on_ready(site)
            playing = [asyncio.create_task(player(table.game))] if player else []
            try:
                await until_stopped(stop, [*table.tasks, *playing])
            finally:
                for task in playing:
                    task.cancel()


async def arena(settings: LoadedSettings, intervals: Intervals, *, run_broker: bool) -> None:
    with begin() as stop:
        building = build_arena(settings, time.monotonic, intervals, say, run_broker=run_broker)
        async with building as program, program.serving():
            site = program.site
            lines = {"Hall": f"{site.origin}/hall", "MQTT": str(program.broker), "Data": str(settings.folder)}
            if program.members:
                lines["Tables"] = f"choose Join a hall at each, then {program.members.name}, or type {site.origin}"
            say("The Buzzboard arena is ready. Ctrl-C stops it.")
            welcome(site, lines)
            await until_stopped(stop, program.tasks)

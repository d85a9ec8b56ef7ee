"""A process that runs a table or an arena: its signals, logging, systemd, and the welcome."""

import asyncio
import contextlib
import ctypes
import gc
import io
import sys
from collections.abc import Iterable, Iterator

from buzzboard.cli._logs import service_log
from buzzboard.system.event_loop import when_asked_to_stop
from buzzboard.system.systemd import WATCHDOG_S, notify_systemd
from buzzboard.web.pairing import CODE_LIFE_S
from buzzboard.web.site import Site


def say(text: str) -> None:
    with contextlib.suppress(OSError):  # A closed terminal or a full disk must not stop a table.
        print(text, flush=True)


@contextlib.contextmanager
def begin() -> Iterator[asyncio.Event]:
    """Set up the log, and give an event that SIGTERM, Ctrl-C or a closed terminal sets."""
    _keep_the_heap_whole()
    stop = asyncio.Event()
    when_asked_to_stop(stop.set)
    with service_log():
        yield stop


def _keep_the_heap_whole() -> None:
    """asyncio asks for 256 KiB on every read. Left to itself glibc soon takes that from the heap, which then frays."""
    m_mmap_threshold = -3  # See mallopt(3). Setting it at all stops glibc from raising it.
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError, OSError):
            ctypes.CDLL(None).mallopt(m_mmap_threshold, 128 * 1024)


def qr_code(link: str) -> str:
    import segno

    drawn = io.StringIO()
    segno.make(link, error="l").terminal(drawn, border=2, compact=True)
    return drawn.getvalue()


def welcome(site: Site, lines: dict[str, str]) -> None:
    code = site.pairing.new_code(site.clock())
    lines = {"Pair": site.link, "Short code": f"{code}, for {CODE_LIFE_S // 60} minutes", "Home": site.origin, **lines}
    if site.store.trouble:
        say(f"WARNING: {site.store.trouble}")
    say(qr_code(site.link) + "\n".join(f"  {label:<11} {value}" for label, value in lines.items()))
    if not site.on_lan:
        say("Only this machine can connect. For phones and televisions, add --host 0.0.0.0.")


async def until_stopped(stop: asyncio.Event, tasks: Iterable[asyncio.Task[None]]) -> None:
    """Feed systemd's watchdog until told to stop. A task that fails takes the service down with it."""
    gc.collect()
    gc.freeze()  # All that start-up made will stay, so collections need not walk it.
    waiting = [asyncio.ensure_future(stop.wait()), *tasks]
    notify_systemd("READY=1")
    while not (done := (await asyncio.wait(waiting, timeout=WATCHDOG_S, return_when=asyncio.FIRST_COMPLETED))[0]):
        notify_systemd("WATCHDOG=1")
    notify_systemd("STOPPING=1")
    waiting[0].cancel()
    for task in done:
        task.result()

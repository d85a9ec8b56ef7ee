"""What `serve` and `arena` share: signals, logging, systemd, and the welcome."""

import asyncio
import contextlib
import ctypes
import gc
import io
import os
import socket
import sys
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from functools import partial

from buzzboard.cli._kinds import KINDS
from buzzboard.cli._logs import service_log
from buzzboard.journal import DataFolder, Journal, Store
from buzzboard.records import JournalHistory
from buzzboard.rulesets import Rulesets
from buzzboard.settings import LoadedSettings, Source
from buzzboard.shelf import Shelf
from buzzboard.system import listen, when_asked_to_stop
from buzzboard.web import CODE_LIFE_S, Pairing, Site, keep_token, kept_token

DEFAULT_HTTP_PORT = 8080
WATCHDOG_S = 1.0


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


def listening(host: str, port: int | None, default: int, flag: str) -> socket.socket:
    listener = listen(host, port, default, flag)
    if port is None and (taken := listener.getsockname()[1]) != default:
        say(f"Port {default} is taken, so {taken} is used instead.")
    return listener


@contextlib.asynccontextmanager
async def opened_store(folder: DataFolder, name: str) -> AsyncIterator[tuple[Store, JournalHistory]]:
    opening = asyncio.ensure_future(asyncio.to_thread(Journal, folder, name, KINDS.describe))
    while not (await asyncio.wait([opening], timeout=WATCHDOG_S))[0]:
        _notify(f"EXTEND_TIMEOUT_USEC={60 * 10**6}")  # Upgrading a large journal on a small Pi takes minutes.
    store = Store(opening.result())
    watching = asyncio.create_task(store.watch())
    try:
        yield store, JournalHistory(store.journal, KINDS)
    finally:
        watching.cancel()
        await store.close()


async def opened_shelf(settings: LoadedSettings, rulesets: Rulesets, store: Store, history: JournalHistory) -> Shelf:
    fixed_by = None
    if fixed := settings.layers.holder("rules"):
        fixed_by = "the config file" if fixed.source is Source.CONFIG else f"the flag {fixed.where}"
    shelf = Shelf(rulesets, store, history, fixed_by)
    await shelf.open()
    return shelf


def pairing_for(folder: DataFolder, token: str | None) -> Pairing:
    if token is None:
        token = kept_token(folder.path)
        folder.on_remade = partial(keep_token, folder.path, token)
    return Pairing(token)


def qr_code(link: str) -> str:
    import segno

    drawn = io.StringIO()
    segno.make(link, error="l").terminal(drawn, border=2, compact=True)
    return drawn.getvalue()


def welcome(site: Site, lines: dict[str, str]) -> None:
    code = site.pairing.new_code(time.monotonic())
    lines = {"Pair": site.link, "Short code": f"{code}, for {CODE_LIFE_S // 60} minutes", "Home": site.origin, **lines}
    if site.store.trouble:
        say(f"WARNING: {site.store.trouble}")
    say(qr_code(site.link) + "\n".join(f"  {label:<11} {value}" for label, value in lines.items()))
    if not site.on_lan:
        say("Only this machine can connect. For phones and televisions, add --host 0.0.0.0.")


def _notify(message: str) -> None:
    """Tell systemd, if it is listening. See sd_notify(3)."""
    if sys.platform == "linux" and (address := os.environ.get("NOTIFY_SOCKET")):
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.sendto(message.encode(), socket.MSG_DONTWAIT, "\0" + address[1:] if address[0] == "@" else address)


async def until_stopped(stop: asyncio.Event, tasks: Iterable[asyncio.Task[None]]) -> None:
    """Feed systemd's watchdog until told to stop. A task that fails takes the service down with it."""
    gc.collect()
    gc.freeze()  # All that start-up made will stay, so collections need not walk it.
    waiting = [asyncio.ensure_future(stop.wait()), *tasks]
    _notify("READY=1")
    while not (done := (await asyncio.wait(waiting, timeout=WATCHDOG_S, return_when=asyncio.FIRST_COMPLETED))[0]):
        _notify("WATCHDOG=1")
    _notify("STOPPING=1")
    waiting[0].cancel()
    for task in done:
        task.result()

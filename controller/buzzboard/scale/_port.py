"""Reads a scale's port in a thread of its own, and opens it again whenever it goes away."""

import contextlib
import errno
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

import serial

from buzzboard.native import TerminalError
from buzzboard.scale._branch import Branch
from buzzboard.scale._formats import Format
from buzzboard.scale._listener import Listener
from buzzboard.scale._reading import BUSY, Reading
from buzzboard.scale._turns import Turns
from buzzboard.system import SERIAL_ERRORS, serial_errno

RETRY_S = 0.5
FLUSH_S = 0.25
"""What arrives this soon after opening is stale, a banner, or half a line."""
TELL_S = 0.2
READ_TIMEOUT_S = 0.05
PACE_S = 0.01
MAX_READ_BYTES = 256
"""With `PACE_S`, a limit on the rate: a port that floods cannot starve the table."""
_IN_USE = "is in use by another program"
_ADVICE = {
    errno.ENOENT: (
        "is not there. Check the cable; 'buzzboard scale ports' lists what is plugged in",
        "is not there. Check that it is plugged in and switched on",
    ),
    errno.EACCES: (
        "may not be opened by this user. Add the user to the 'dialout' group",
        "is plugged in, but this computer does not let Buzzboard use it. Buzzboard's doctor says how to allow it",
    ),
    errno.EAGAIN: (_IN_USE, _IN_USE),
    errno.EBUSY: (_IN_USE, _IN_USE),
}
"""For a terminal, and for a page."""


@dataclass(frozen=True, slots=True)
class Connection:
    """The port has opened (no `fault`), or has failed."""

    fault: str | None
    plain: str = ""
    """The fault, for a page."""


News = Connection | list[Reading]
Share = Callable[[str], Callable[[], Branch] | None]
"""Gives a way to a port that the relay holds, or None for any other port."""


def failed(url: str, error: Exception, device: str = "scale") -> Connection:
    otherwise = f"cannot be read ({error}). Check the cable", "cannot be read. Check its cable"
    exact, plain = _ADVICE.get(serial_errno(error), otherwise)
    return Connection(f"The {device}'s port {url} {exact}.", f"The {device} {plain}.")


def connect(url: str, format_: Format) -> serial.Serial:
    def framed(framing: str) -> serial.Serial:
        return serial.serial_for_url(
            url, format_.baud, int(framing[0]), framing[1], int(framing[2]),
            timeout=READ_TIMEOUT_S, write_timeout=0.1, exclusive=True,
        )  # fmt: skip

    try:
        return framed(format_.framing)
    except TerminalError:  # A pty has no parity. Eight bits read the same, once the top one is masked.
        return framed("8N1")


class Port:
    def __init__(
        self, url: str, format_: Format, tell: Callable[[News, float], None], share: Share = lambda _: None
    ) -> None:
        """`tell` is called from the thread, with the monotonic time. An empty list only marks time."""
        self._url = url
        self._format = format_
        self._tell = tell
        self._share = share
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="scale", daemon=True)

    def open(self) -> None:
        self._thread.start()

    def close(self, *, wait: bool = True) -> None:
        """Once it has waited, the port is free for another to open."""
        self._closing.set()
        if wait:
            self._thread.join(1)

    def send(self, command: bytes) -> None:
        self._outgoing.put(command)

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                branch = self._share(self._url)
                with contextlib.closing(branch() if branch else connect(self._url, self._format)) as port:
                    self._read(port)
            except SERIAL_ERRORS as error:
                self._tell(failed(self._url, error), time.monotonic())
                self._closing.wait(RETRY_S)

    def _read(self, port: serial.Serial | Branch) -> None:
        """Returns on closing, or once the relay wants this port, which is then shared."""
        stale, opened = b"", time.monotonic()
        while time.monotonic() - opened < FLUSH_S:
            stale = port.read(4096) or stale
        while not self._outgoing.empty():  # A zero asked of a scale that was unplugged is not wanted now.
            self._outgoing.get()
        self._tell(Connection(None), time.monotonic())
        listener, turns, told = Listener(self._format, stale), Turns(self._format), 0.0
        while not self._closing.wait(PACE_S):
            while not self._outgoing.empty():
                turns.want(self._outgoing.get())
            if command := turns.due(time.monotonic(), mid_line=listener.mid_line):
                self._write(port, command)
            data = port.read(1)
            while port.in_waiting and len(data) < MAX_READ_BYTES:
                data += port.read(min(port.in_waiting, MAX_READ_BYTES))
            now = time.monotonic()
            readings = listener.hear(data, now)
            for reading in readings:
                turns.hear(reading)
            if readings or now - told >= TELL_S:
                told = now
                self._tell(readings or ([BUSY] if turns.zeroing else []), now)
                if not isinstance(port, Branch) and self._share(self._url):
                    return

    @staticmethod
    def _write(port: serial.Serial | Branch, command: bytes) -> None:
        with contextlib.suppress(serial.SerialTimeoutException):  # A scale that only streams may never read.
            port.write(command)

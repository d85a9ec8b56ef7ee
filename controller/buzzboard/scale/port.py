"""Reads a scale's port in a thread of its own, and opens it again whenever it goes away."""

import contextlib
import math
import queue
import threading
import time
from collections import deque
from collections.abc import Callable

import serial

from buzzboard.pico.port import SharedPort
from buzzboard.scale.formats import Format
from buzzboard.scale.reading import BUSY, Reading, ReadingKind, unterminated
from buzzboard.system.serial_ports import (
    MAX_READ_BYTES,
    PACE_S,
    RETRY_S,
    SERIAL_ERRORS,
    LineSplitter,
    PortStatus,
    connect,
    explain_port_error,
)

POLL_S = 0.1
UNANSWERED_POLL_S = 0.5
UNANSWERED_ZERO_S = 10.0
"""A balance zeroes only once its pan is still."""
LONGEST_LINE_S = 1.0
FLUSH_S = 0.25
"""What arrives this soon after opening is stale, a banner, or half a line."""
UPDATE_EVERY_S = 0.2
PortUpdate = PortStatus | list[Reading]
FindSharedPort = Callable[[str], Callable[[], SharedPort] | None]
"""Given a port's name, returns a function that opens it as a shared port if it is simulated or the relay holds it."""


class CommandQueue:
    """Decides what to send to a scale and when, one command at a time."""

    def __init__(self, format_: Format) -> None:
        self._format = format_
        self._queued: deque[bytes] = deque()
        self._unanswered: bytes | None = None
        self._sent_at = -math.inf

    @property
    def zeroing(self) -> bool:
        return self._unanswered is not None and self._unanswered == self._format.zero

    def add(self, command: bytes) -> None:
        """Queue a command, unless the same one is already queued or unanswered, as after a double tap on Zero."""
        if command != self._unanswered and command not in self._queued:
            self._queued.append(command)

    def feed(self, reading: Reading) -> None:
        failed = reading.kind is ReadingKind.ERROR and not reading.busy
        if not self.zeroing or reading.answers or failed:
            self._unanswered = None

    def next_command(self, now: float, *, mid_line: bool) -> bytes | None:
        waited_s = now - self._sent_at
        timeout_s = UNANSWERED_ZERO_S if self.zeroing else UNANSWERED_POLL_S
        if (self._unanswered or mid_line) and waited_s < timeout_s:
            return None
        if self._queued:
            command, is_answered = self._queued.popleft(), self._format.waits_for_zero
        elif self._format.poll and waited_s >= POLL_S:
            command, is_answered = self._format.poll, True
        else:
            return None
        self._sent_at, self._unanswered = now, command if is_answered else None
        return command


class ReadingFilter:
    def __init__(self, format_: Format, stale: bytes) -> None:
        """`stale` is the data discarded on opening. If it ends in mid-line, the rest of that line is skipped too."""
        self._format = format_
        self._lines = LineSplitter()
        self._lines.feed(stale)
        self._skip_line = self._lines.mid_line
        self._sequence: int | None = None
        self._unended_since: float | None = None

    @property
    def mid_line(self) -> bool:
        return self._lines.mid_line

    def feed(self, data: bytes, now: float) -> list[Reading]:
        readings = []
        for line in self._lines.feed(data):
            reading = self._format.decode(line)
            repeated = reading.sequence is not None and reading.sequence == self._sequence
            if line.strip() and not self._skip_line and not repeated:
                readings.append(reading)
            self._skip_line, self._sequence, self._unended_since = False, reading.sequence, None
        if self._unended_since is None:
            self._unended_since = now if data and self.mid_line else None
        elif now - self._unended_since >= LONGEST_LINE_S:
            self._unended_since = None
            readings.append(unterminated(self._lines.partial))
        return readings


class Port:
    def __init__(
        self,
        url: str,
        format_: Format,
        on_update: Callable[[PortUpdate, float], None],
        share: FindSharedPort = lambda _: None,
    ) -> None:
        """The thread calls `on_update` with the monotonic time. An empty list of readings means that time passed."""
        self._url = url
        self._format = format_
        self._on_update = on_update
        self._share = share
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="scale", daemon=True)

    def open(self) -> None:
        self._thread.start()

    def close(self, *, wait: bool = True) -> None:
        """With `wait`, the port is free to be opened again when this returns."""
        self._closing.set()
        if wait:
            self._thread.join(1)

    def send(self, command: bytes) -> None:
        self._outgoing.put(command)

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                open_shared = self._share(self._url)
                with contextlib.closing(
                    open_shared() if open_shared else connect(self._url, self._format.baud, self._format.framing)
                ) as port:
                    self._read(port)
            except SERIAL_ERRORS as error:
                self._on_update(explain_port_error(self._url, error), time.monotonic())
                self._closing.wait(RETRY_S)

    def _read(self, port: serial.Serial | SharedPort) -> None:
        """Returns on closing, or once the relay wants this port, which is then shared."""
        stale, opened = b"", time.monotonic()
        while time.monotonic() - opened < FLUSH_S:
            stale = port.read(4096) or stale
        while not self._outgoing.empty():  # Drop commands that were sent while the scale was unplugged.
            self._outgoing.get()
        self._on_update(PortStatus(None), time.monotonic())
        reading_filter, commands, last_update_at = ReadingFilter(self._format, stale), CommandQueue(self._format), 0.0
        while not self._closing.wait(PACE_S):
            while not self._outgoing.empty():
                commands.add(self._outgoing.get())
            if command := commands.next_command(time.monotonic(), mid_line=reading_filter.mid_line):
                self._write(port, command)
            data = port.read(1)
            while port.in_waiting and len(data) < MAX_READ_BYTES:
                data += port.read(min(port.in_waiting, MAX_READ_BYTES))
            now = time.monotonic()
            readings = reading_filter.feed(data, now)
            for reading in readings:
                commands.feed(reading)
            if readings or now - last_update_at >= UPDATE_EVERY_S:
                last_update_at = now
                self._on_update(readings or ([BUSY] if commands.zeroing else []), now)
                if not isinstance(port, SharedPort) and self._share(self._url):
                    return

    @staticmethod
    def _write(port: serial.Serial | SharedPort, command: bytes) -> None:
        with contextlib.suppress(serial.SerialTimeoutException):  # A scale that only streams may never read.
            port.write(command)

"""A child's pipes to the process that started it. Windows cannot `select` on a pipe, so each has a thread."""

import sys

assert sys.platform == "win32"

import contextlib
import os
import queue
import threading
import time

TICK_S = 0.016
"""A wait for an event is rounded up to the system's tick. `time.sleep` has a finer timer."""
MOST_UNWRITTEN = 100
FINISH_S = 0.5


class Parent:
    def __init__(self, outgoing: int) -> None:
        self._heard: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._unwritten: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._woken = threading.Event()
        self._writer = threading.Thread(target=self._write, args=(outgoing,), name="to parent", daemon=True)
        self._writer.start()
        threading.Thread(target=self._read, name="from parent", daemon=True).start()

    def wait(self, seconds: float) -> bool:
        if self._heard.empty():
            if seconds < TICK_S:
                time.sleep(seconds)
            else:
                self._woken.wait(seconds)
        self._woken.clear()
        return not self._heard.empty()

    def wake(self) -> None:
        self._woken.set()

    def read(self) -> bytes:
        return self._heard.get()

    def write(self, data: bytes) -> int:
        if self._unwritten.qsize() >= MOST_UNWRITTEN:
            raise BlockingIOError
        self._unwritten.put(data)
        return len(data)

    def finish(self) -> None:
        self._unwritten.put(b"")
        self._writer.join(FINISH_S)

    def _read(self) -> None:
        with contextlib.suppress(OSError):
            while data := os.read(0, 4096):
                self._hear(data)
        self._hear(b"")

    def _hear(self, data: bytes) -> None:
        self._heard.put(data)
        self.wake()

    def _write(self, outgoing: int) -> None:
        with contextlib.suppress(OSError):
            while data := self._unwritten.get():
                os.write(outgoing, data)
        self._hear(b"")

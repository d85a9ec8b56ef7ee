"""The scale's share of a port that the relay holds. It is read and written as a serial port is."""

import threading
from collections.abc import Callable

READ_TIMEOUT_S = 0.05
MAX_WAITING_BYTES = 4096


class Branch:
    def __init__(self, write: Callable[[bytes], None]) -> None:
        self.write = write
        self._changed = threading.Condition()
        self._waiting = b""
        self._error: Exception | None = None

    @property
    def in_waiting(self) -> int:
        return len(self._waiting)

    def read(self, size: int) -> bytes:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._error, READ_TIMEOUT_S)
            if self._error:
                raise self._error
            data, self._waiting = self._waiting[:size], self._waiting[size:]
            return data

    def close(self) -> None:
        self.cut(OSError("it is closed"))

    def feed(self, line: bytes) -> None:
        with self._changed:
            if len(self._waiting) < MAX_WAITING_BYTES:
                self._waiting += line
                self._changed.notify()

    def cut(self, error: Exception) -> None:
        with self._changed:
            self._error = error
            self._changed.notify()

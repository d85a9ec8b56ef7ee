"""A service's log. It never blocks the caller, and no line can flood it."""

import contextlib
import logging
import os
import queue
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass

BURST = 5
WINDOW_S = 60
MAX_UNWRITTEN = 1000
FLUSH_S = 1


@dataclass(slots=True)
class _Window:
    began: float
    lines: int = 0


class RepeatLimit:
    """Lets each statement in the code, ours or a library's, log `BURST` lines a minute, whatever their words."""

    def __init__(self) -> None:
        self._windows: dict[tuple[str, int], _Window] = {}

    def admit(self, source: tuple[str, int], now: float) -> str | None:
        """What to add to the line, or None to drop it."""
        window, dropped = self._windows.get(source), 0
        if window is None or now - window.began >= WINDOW_S:
            dropped = window.lines - BURST if window else 0
            window = self._windows[source] = _Window(now)
        window.lines += 1
        if window.lines > BURST:
            return None
        if window.lines == BURST:
            return " (More lines like this are left out for up to a minute.)"
        return f" ({dropped} more like this were left out.)" if dropped > 0 else ""


class _Handler(logging.Handler):
    """Writes from a thread of its own: a stalled disk or a paused terminal must not hold up the event loop."""

    def __init__(self) -> None:
        super().__init__()
        self._limit = RepeatLimit()
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        remark = self._limit.admit((record.pathname, record.lineno), time.monotonic())
        if remark is not None and self._lines.qsize() < MAX_UNWRITTEN:
            self._lines.put(f"{self.format(record)}{remark}\n")

    def _write(self) -> None:
        while (line := self._lines.get()) is not None:
            with contextlib.suppress(OSError):
                os.write(2, line.encode(errors="replace"))  # Not sys.stderr, whose lock would hold up the exit.

    def finish(self) -> None:
        self._lines.put(None)
        self._writer.join(FLUSH_S)


@contextlib.contextmanager
def service_log() -> Iterator[None]:
    handler = _Handler()
    logging.basicConfig(format="%(levelname)s: %(message)s", level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("mqtt").setLevel(logging.CRITICAL)  # aiomqtt's own account of what `Link` reports.
    try:
        yield
    finally:
        handler.finish()

"""A service's log. It never blocks the caller, and no line can flood it."""

import contextlib
import logging
import queue
import threading
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

WINDOW_S = 60
MAX_REPEATS = 5
MAX_LINES_PER_SOURCE = 30
MAX_UNWRITTEN = 1000
FLUSH_S = 1


@dataclass(slots=True)
class _Window:
    began: float
    written: Counter[str] = field(default_factory=Counter)
    dropped: int = 0


class RepeatLimit:
    """Limits how often a line is repeated, and how much any one statement, ours or a library's, can log."""

    def __init__(self) -> None:
        self._windows: dict[tuple[str, int], _Window] = {}

    def admit(self, source: tuple[str, int], message: str, now: float) -> str | None:
        """Return a suffix for the log line, which may be empty, or None if the line must be dropped."""
        window, suffix = self._windows.get(source), ""
        if window is None or now - window.began >= WINDOW_S:
            if window and window.dropped:
                suffix = f" ({window.dropped} more like this were left out.)"
            window = self._windows[source] = _Window(now)
        room = min(MAX_REPEATS - window.written[message], MAX_LINES_PER_SOURCE - window.written.total())
        if room == 0:
            window.dropped += 1
            return None
        window.written[message] += 1
        return " (More lines like this are left out for up to a minute.)" if room == 1 else suffix


class _Handler(logging.Handler):
    """Writes from a thread of its own: a stalled disk or a paused terminal must not hold up the event loop."""

    def __init__(self) -> None:
        super().__init__()
        self._limit = RepeatLimit()
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        suffix = self._limit.admit((record.pathname, record.lineno), record.getMessage(), time.monotonic())
        if suffix is not None and self._lines.qsize() < MAX_UNWRITTEN:
            self._lines.put(f"{self.format(record)}{suffix}\n")

    def _write(self) -> None:
        while (line := self._lines.get()) is not None:
            # Not sys.stderr, whose lock would hold up the exit, nor os.write, whose UTF-8 a Windows console garbles.
            with contextlib.suppress(OSError), open(2, "wb", buffering=0, closefd=False) as errors:
                errors.write(line.encode(errors="replace"))

    def finish(self) -> None:
        self._lines.put(None)
        self._writer.join(FLUSH_S)


@contextlib.contextmanager
def service_log() -> Iterator[None]:
    handler = _Handler()
    logging.basicConfig(format="%(levelname)s: %(message)s", level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("mqtt").setLevel(logging.CRITICAL)  # `BrokerConnection` already reports what aiomqtt logs.
    try:
        yield
    finally:
        handler.finish()

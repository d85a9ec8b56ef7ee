"""Checks the whole of a large journal while it is in use, so that a start does not wait for years of games."""

import contextlib
import sqlite3
import threading
from pathlib import Path

from buzzboard.store.journal._examine import find_damage
from buzzboard.store.journal._schema import VERSION, connect

_STEPS_PER_STOP_CHECK = 10_000
_DELAY_S = 10
"""The check waits this long so that it does not slow the program's start."""


class LaterCheck:
    """Runs on its own thread and connection, so that no command waits for it."""

    def __init__(self, journal: Path) -> None:
        self.found_damage = False
        self._due, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._check, args=(journal,), name="journal-check", daemon=True)
        self._thread.start()

    def wait(self) -> None:
        self._due.set()
        self._thread.join()

    def stop(self) -> None:
        self._stopping.set()
        self.wait()

    def _check(self, journal: Path) -> None:
        self._due.wait(_DELAY_S)
        try:
            # Avoid `reading`: it also opens the file directly, and closing that would drop this process's locks.
            with contextlib.closing(connect(f"{journal.resolve().as_uri()}?mode=ro", uri=True)) as db:
                db.execute("PRAGMA cache_size = -256")
                db.set_progress_handler(self._stopping.is_set, _STEPS_PER_STOP_CHECK)
                damaged = find_damage(db, VERSION) is not None
        except (sqlite3.Error, UnicodeDecodeError):
            damaged = True
        self.found_damage = damaged and not self._stopping.is_set()

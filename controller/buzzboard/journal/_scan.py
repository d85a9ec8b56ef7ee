"""Reads every row that can be reached in a table, however damaged the file is."""

import contextlib
import sqlite3
from collections.abc import Iterator
from typing import Any

MOST_MISSES = 20_000
"""So many unreadable rows on end are taken for the end of the table."""


def scan(db: sqlite3.Connection, table: str, columns: str) -> Iterator[tuple[Any, ...]]:
    reached = misses = 0
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid"
    while misses < MOST_MISSES:
        try:
            for reached, *row in db.execute(f"{query} > ? ORDER BY rowid", (reached,)):  # noqa: B007, B020
                misses = 0
                yield tuple(row)
            return
        except sqlite3.OperationalError:  # There is no such table or column.
            return
        except (sqlite3.DatabaseError, MemoryError):
            # Step past the damage a row at a time. The row before it was read, but not handed over.
            reached, misses = reached + 1, misses + 1
            with contextlib.suppress(sqlite3.DatabaseError, MemoryError, OverflowError):
                for _, *row in db.execute(f"{query} = ?", (reached,)).fetchall():
                    yield tuple(row)
        except OverflowError:
            return

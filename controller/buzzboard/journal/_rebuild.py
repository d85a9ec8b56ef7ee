"""Makes a sound journal of today's format, in memory, from all that can be read of an older or a damaged one."""

import contextlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from buzzboard.common import count
from buzzboard.journal._entries import Damaged, Description, Document, Entry, Listed, entry_of, read_document
from buzzboard.journal._format_1 import Format1
from buzzboard.journal._rows import ENTRIES, EVENTS, RECORDS, TABLES, last_key, read_note, write_note
from buzzboard.journal._scan import scan
from buzzboard.journal._schema import empty_in_memory

Describe = Callable[[Entry, Document], Description | None]
"""Raises `Damaged` if the state cannot be loaded. Gives None for a record that only a newer release knows."""
_GAPS = "gaps"
"""A note of how many entries and events earlier damage took, so that they are not counted again."""


@dataclass(frozen=True, slots=True)
class Rebuilt:
    db: sqlite3.Connection
    losses: list[str]
    """In words."""
    met_damage: bool


@dataclass(slots=True)
class _Past:
    """What survives of one record's entries."""

    entries: list[int]
    broken: bool = False


def rebuild(readings: Sequence[sqlite3.Connection], describe: Describe, expected_entries: int = 0) -> Rebuilt:
    """`readings` are ways to read one journal. Where they differ, the first that is whole counts."""
    db = empty_in_memory()
    db.execute("BEGIN")
    older = Format1(db)
    older.copy([reading for reading in readings if _format(reading) == 1])
    for reading in (reading for reading in readings if _format(reading) == 2):
        for table in TABLES:
            for line, checksum in scan(reading, table.name, f"{table.line}, checksum"):
                if row := table.unsealed(line, checksum):
                    table.put(db, row, if_there="IGNORE")
    expected = max(expected_entries, last_key(db, ENTRIES))
    losses, expected_events = _list_records_anew(db, describe)
    losses += _count_gaps(db, expected, expected_events)
    db.execute("COMMIT")
    return Rebuilt(db, losses, older.met_damage)


def _format(reading: sqlite3.Connection) -> int:
    with contextlib.suppress(sqlite3.DatabaseError):
        reading.execute("PRAGMA writable_schema = ON")  # A table whose definition is damaged then costs only itself.
        return int(reading.execute("PRAGMA user_version").fetchone()[0])
    return 0


def _list_records_anew(db: sqlite3.Connection, describe: Describe) -> tuple[list[str], int]:
    """Gives what the records have lost, and the last `seq` that an entry speaks of."""
    pasts: defaultdict[str, _Past] = defaultdict(lambda: _Past([]))
    listed = {row[0]: Listed.of(row) for row in RECORDS.select(db, "") if row}
    known, last_seq = set[int](), last_key(db, EVENTS)
    for row in ENTRIES.select(db, "ORDER BY id"):
        if row and (entry := entry_of(row)):
            edit = entry.edit
            known.add(entry.id)
            pasts[edit.record_id].entries.append(entry.id)
            pasts[edit.record_id].broken |= edit.follows is not None and edit.follows not in known
            last_seq = max(last_seq, entry.seqs.stop - 1)
            unknown = Description(edit.label or f"A {edit.kind}", None, was_finished=False)
            listed.setdefault(edit.record_id, Listed(edit.record_id, edit.kind, 0, entry.time, unknown))
    db.execute("DELETE FROM records")
    losses = [_list_anew(db, old, pasts[old.id], describe) for old in listed.values()]
    return [loss for loss in losses if loss], last_seq


def _list_anew(db: sqlite3.Connection, old: Listed, past: _Past, describe: Describe) -> str | None:
    """List a record as of its last entry that can be read, and drop those after it. Gives what it has lost."""
    for entry_id in reversed(past.entries):
        (row,) = ENTRIES.select(db, "WHERE id = ?", entry_id)
        entry = entry_of(row) if row else None
        assert entry
        try:
            description = describe(entry, read_document(db, entry_id)) or old.description
        except Damaged:
            db.execute("DELETE FROM entries WHERE id = ?", (entry_id,))
            continue
        description = replace(description, was_finished=description.was_finished or old.description.was_finished)
        replace(old, last_entry=entry_id, description=description).put(db)
        if entry_id < max(old.last_entry, past.entries[-1]):
            return f"{description.title} has gone back to revision {entry.edit.revision} ({entry.edit.label})."
        return f"{description.title} has lost part of its history." if past.broken else None
    return f"{old.description.title} is lost."


def _count_gaps(db: sqlite3.Connection, expected_entries: int, expected_events: int) -> list[str]:
    before = json.loads(read_note(db, _GAPS) or "[0, 0]")
    held = [db.execute(f"SELECT count(*) FROM {table.name}").fetchone()[0] for table in (ENTRIES, EVENTS)]
    write_note(db, _GAPS, json.dumps([last_key(db, ENTRIES) - held[0], expected_events - held[1]]))
    entries, events = expected_entries - held[0] - before[0], expected_events - held[1] - before[1]
    if entries > 0:
        return [f"In all, {count(entries, 'saved step')} of {expected_entries} could not be read."]
    return [f"{count(events, 'event')} could not be read, so a box score may be short."] if events > 0 else []

"""Builds a valid journal of the current format, in memory, from all that can be read of an old or damaged one."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from buzzboard.base import count
from buzzboard.store.journal._entries import Damaged, Description, Document, Entry, RecordRow, entry_of, read_document
from buzzboard.store.journal._format_1 import Format1
from buzzboard.store.journal._pages import Cells
from buzzboard.store.journal._rows import ENTRIES, EVENTS, RECORDS, TABLES, last_key, read_note, write_note
from buzzboard.store.journal._schema import empty_in_memory

Describe = Callable[[Entry, Document], Description | None]
"""Raises `Damaged` if the state cannot be loaded. Returns None for a record type that only a newer release knows."""
_GAPS = "gaps"
"""The key of a note that counts the entries and events lost to earlier damage, so they are not reported again."""


@dataclass(frozen=True, slots=True)
class Rebuilt:
    db: sqlite3.Connection
    losses: list[str]
    """One sentence for each loss, for the users."""
    met_damage: bool


@dataclass(slots=True)
class _Survivors:
    """What survives of one record's entries."""

    entries: list[int]
    broken: bool = False


def rebuild(rows: Callable[[], Iterator[Cells]], describe: Describe, expected_entries: int = 0) -> Rebuilt:
    """`rows` yields the old journal's rows, of any format, in any order. Of two with one key, the first wins."""
    db = empty_in_memory()
    db.execute("PRAGMA secure_delete = ON")  # Otherwise a later salvage could find a dropped entry.
    db.execute("BEGIN")
    older = Format1(db)
    older.copy(rows)
    for cells in rows():
        for table in TABLES:
            if row := table.parse_cells(cells):
                table.put(db, row, on_conflict="IGNORE")
    expected = max(expected_entries, last_key(db, ENTRIES))
    losses, expected_events = _reindex_records(db, describe)
    losses += _count_gaps(db, expected, expected_events)
    db.execute("COMMIT")
    return Rebuilt(db, losses, older.met_damage)


def _reindex_records(db: sqlite3.Connection, describe: Describe) -> tuple[list[str], int]:
    """Rebuild the records table. Returns the records' losses, and the highest `seq` that any entry refers to."""
    survivors: defaultdict[str, _Survivors] = defaultdict(lambda: _Survivors([]))
    listed = {row[0]: RecordRow.of(row) for row in RECORDS.select(db, "") if row}
    known, last_seq = set[int](), last_key(db, EVENTS)
    for row in ENTRIES.select(db, "ORDER BY id"):
        if row and (entry := entry_of(row)):
            edit = entry.edit
            known.add(entry.id)
            survivors[edit.record_id].entries.append(entry.id)
            survivors[edit.record_id].broken |= edit.follows is not None and edit.follows not in known
            last_seq = max(last_seq, entry.seqs.stop - 1)
            unknown = Description(edit.label or f"A {edit.kind}", None, was_finished=False)
            listed.setdefault(edit.record_id, RecordRow(edit.record_id, edit.kind, 0, entry.time, unknown))
    db.execute("DELETE FROM records")
    losses = [_reindex_record(db, old, survivors[old.id], describe) for old in listed.values()]
    return [loss for loss in losses if loss], last_seq


def _reindex_record(db: sqlite3.Connection, old: RecordRow, surviving: _Survivors, describe: Describe) -> str | None:
    """List a record as of its last readable entry, and drop the later entries. Returns a sentence on any loss."""
    for entry_id in reversed(surviving.entries):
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
        if entry_id < max(old.last_entry, surviving.entries[-1]):
            return f"{_named(old, description)} has gone back to revision {entry.edit.revision} ({entry.edit.label})."
        return f"{_named(old, description)} has lost part of its history." if surviving.broken else None
    return f"{_named(old, old.description)} is lost."


def _named(old: RecordRow, description: Description) -> str:
    """The record's title and its start time, since two teams may meet more than once."""
    return f"{description.title}, begun {old.started[:16].replace('T', ' ')} UTC,"


def _count_gaps(db: sqlite3.Connection, expected_entries: int, expected_events: int) -> list[str]:
    before = json.loads(read_note(db, _GAPS) or "[0, 0]")
    held = [db.execute(f"SELECT count(*) FROM {table.name}").fetchone()[0] for table in (ENTRIES, EVENTS)]
    write_note(db, _GAPS, json.dumps([last_key(db, ENTRIES) - held[0], expected_events - held[1]]))
    entries, events = expected_entries - held[0] - before[0], expected_events - held[1] - before[1]
    if entries > 0:
        return [f"In all, {count(entries, 'saved step')} of {expected_entries} could not be read."]
    return [f"{count(events, 'event')} could not be read, so a box score may be short."] if events > 0 else []

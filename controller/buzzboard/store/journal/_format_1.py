"""Converts the rows of format 1, which had no checksums, and the whole state in every entry."""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from buzzboard.base import BuzzboardError, Json, read_json
from buzzboard.store.journal._entries import Description, Document, Edit, RecordRow, put_entry
from buzzboard.store.journal._pages import Cells
from buzzboard.store.journal._rows import EVENTS, NOTES

_UNREADABLE = (ValueError, TypeError, AttributeError, sqlite3.IntegrityError)


@dataclass(slots=True)
class _Record:
    kind: str
    setup: Json | None
    """The part of the record's state that format 1 stored only once."""
    latest: Document | None = None


def rows_of(old: sqlite3.Connection) -> Iterator[Cells]:
    for table in ("records", "entries", "events", "notes"):
        yield from old.execute(f"SELECT * FROM {table}")


class Format1:
    def __init__(self, new: sqlite3.Connection) -> None:
        self._new = new
        self._records: dict[str, _Record] = {}
        self._entries: set[int] = set()
        self.met_damage = False

    def copy(self, rows: Callable[[], Iterator[Cells]]) -> None:
        """Each row's table is inferred from its columns. If two rows have the same key, the first wins."""
        for row in rows():  # Records come first, because an entry needs its record.
            if len(row) == 7:
                self._copy(self._record, row)
        for row in rows():
            if len(row) == 14:
                self._copy(self._entry, row)
            elif len(row) == 2 and isinstance(row[1], bytes):
                self._copy(self._event if isinstance(row[0], int) else self._note, row)

    def _copy(self, copy: Callable[..., None], row: Cells) -> None:
        try:
            copy(*(cell.decode(errors="replace") if isinstance(cell, bytes) else cell for cell in row))
        except _UNREADABLE:
            self.met_damage = True

    def _note(self, key: str, value: str) -> None:
        NOTES.put(self._new, (key, value), on_conflict="IGNORE")

    def _json(self, text: str | None) -> Json | None:
        try:
            if text is not None:
                return read_json(text, len(text))
        except BuzzboardError:
            self.met_damage = True
        return None

    def _record(
        self, record_id: str, _group: str, kind: str, started: str, setup: str, summary: str, last_entry: int
    ) -> None:
        if record_id not in self._records:
            self._records[record_id] = _Record(kind, self._json(setup))
            was_final = (self._json(summary) or {}).get("was_final") is True
            description = Description(f"A record ({kind})", None, was_final)
            RecordRow(record_id, kind, int(last_entry), started, description).put(self._new)

    def _entry(self, entry_id: int, time: str, record_id: str | None, revision: int, *rest: Any) -> None:
        if entry_id in self._entries:
            return
        _, request, command, state, label, effect, follows, stands, first_seq, last_seq = rest
        heading = self._new, entry_id, time, range(first_seq, last_seq + 1), self._json(request)
        if record_id is None:
            put_entry(*heading)
        elif record := self._records.get(record_id):
            effect = "heard" if (record.kind, effect) == ("tournament", "aside") else effect
            edit = Edit(
                record_id, record.kind, int(revision), self._json(command) or {}, label, effect, follows, stands
            )
            document = self._json(state)
            full_state = None if document is None or record.setup is None else (1, document | record.setup)
            previous = record.latest if record.latest and record.latest.entry < entry_id else None
            record.latest = put_entry(*heading, edit, full_state, previous) or record.latest
        else:
            raise ValueError("its record is lost")
        self._entries.add(entry_id)

    def _event(self, seq: int, body: str) -> None:
        if (self._json(body) or {}).get("seq") != seq:
            raise ValueError("it is not the event that it should be")
        EVENTS.put(self._new, (seq, body), on_conflict="IGNORE")

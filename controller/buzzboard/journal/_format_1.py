"""Converts the rows of format 1, which had no checksums, and the whole state in every entry."""

import contextlib
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from buzzboard.common import BuzzboardError, Json, read_json
from buzzboard.journal._entries import Description, Document, Edit, Listed, put_entry
from buzzboard.journal._rows import EVENTS, NOTES
from buzzboard.journal._scan import scan

_ENTRY = "id, time, first_seq, last_seq, request, record_id, revision, command, label, effect, follows, stands, state"
_UNREADABLE = (ValueError, TypeError, AttributeError, sqlite3.IntegrityError)


@dataclass(slots=True)
class _Record:
    kind: str
    setup: Json | None
    """The part of its state that was stored once."""
    latest: Document | None = None


class Format1:
    def __init__(self, new: sqlite3.Connection) -> None:
        self._new = new
        self._records: dict[str, _Record] = {}
        self._entries: set[int] = set()
        self.met_damage = False

    def copy(self, readings: Sequence[sqlite3.Connection]) -> None:
        """Where readings differ, the first counts."""
        for copy, table, columns in (
            (self._record, "records", "id, kind, started, setup, summary, last_entry"),
            (self._entry, "entries", _ENTRY),
            (self._event, "events", "seq, body"),
        ):
            for row in (row for old in readings for row in scan(old, table, columns)):
                try:
                    cells: list[Any] = [it.decode(errors="replace") if isinstance(it, bytes) else it for it in row]
                    copy(*cells)
                except _UNREADABLE:
                    self.met_damage = True
        for old in readings:
            with contextlib.suppress(sqlite3.DatabaseError, *_UNREADABLE):
                for key, value in old.execute("SELECT key, value FROM notes"):
                    NOTES.put(self._new, (key.decode(), value.decode()), if_there="IGNORE")

    def _json(self, text: str | None) -> Json | None:
        try:
            if text is not None:
                return read_json(text, len(text))
        except BuzzboardError:
            self.met_damage = True
        return None

    def _record(self, record_id: str, kind: str, started: str, setup: str, summary: str, last_entry: int) -> None:
        if record_id not in self._records:
            self._records[record_id] = _Record(kind, self._json(setup))
            was_final = (self._json(summary) or {}).get("was_final") is True
            description = Description(f"A record from {started[:10]} ({kind})", None, was_final)
            Listed(record_id, kind, int(last_entry), started, description).put(self._new)

    def _entry(self, entry_id: int, time: str, first_seq: int, last_seq: int, request: str | None, *rest: Any) -> None:
        if entry_id in self._entries:
            return
        record_id, revision, command, label, effect, follows, stands, state = rest
        heading = self._new, entry_id, time, range(first_seq, last_seq + 1), self._json(request)
        if record_id is None:
            put_entry(*heading)
        elif record := self._records.get(record_id):
            effect = "heard" if (record.kind, effect) == ("tournament", "aside") else effect
            edit = Edit(
                record_id, record.kind, int(revision), self._json(command) or {}, label, effect, follows, stands
            )
            document = self._json(state)
            whole = None if document is None or record.setup is None else (1, document | record.setup)
            previous = record.latest if record.latest and record.latest.entry < entry_id else None
            record.latest = put_entry(*heading, edit, whole, previous) or record.latest
        else:
            raise ValueError("its record is lost")
        self._entries.add(entry_id)

    def _event(self, seq: int, body: str) -> None:
        if (self._json(body) or {}).get("seq") != seq:
            raise ValueError("it is not the event that it should be")
        EVENTS.put(self._new, (seq, body), if_there="IGNORE")

"""Reading and appending. Every call blocks on the disk, so services go through `Store`."""

import json
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from buzzboard.common._errors import Refusal
from buzzboard.common._messages import Json, write_json
from buzzboard.journal import _files


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    shelf: str
    kind: str
    started: str
    setup: str
    summary: str
    last_entry: int


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    revision: int
    command: str
    state: str
    label: str
    effect: str
    follows: int | None
    stands: int | None
    first_seq: int
    last_seq: int

    @property
    def seqs(self) -> range:
        return range(self.first_seq, self.last_seq + 1)


@dataclass(frozen=True, slots=True)
class Opening:
    shelf: str
    kind: str
    setup: str


@dataclass(frozen=True, slots=True)
class Change:
    """A command's effect on a record. The first one carries the record's `opening`."""

    record_id: str
    revision: int
    command: Json
    state: str
    summary: str
    label: str
    effect: str = "result"
    follows: int | None = None
    stands: int | None = None
    opening: Opening | None = None


@dataclass(frozen=True, slots=True)
class Draft:
    """All that one transaction writes."""

    events: Sequence[Json] = ()
    change: Change | None = None
    request: Json | None = None
    """The command as it was sent. Its `id`, if any, is remembered."""
    notes: Mapping[str, str] = field(default_factory=dict)


RECENT_REQUESTS = 200
_ENTRY = "id, revision, command, state, label, effect, follows, stands, first_seq, last_seq"
_RECORD = "id, shelf, kind, started, setup, summary, last_entry"


class Journal:
    def __init__(self, folder: Path, table: str) -> None:
        path = folder / _files.FILE_NAME
        self.warning: str | None = None
        if finding := _files.damage(path):
            self.warning = (
                f"The journal was damaged ({finding}). It is kept, untouched, as {_files.set_aside(path)}, and a new "
                f"one was started. To go back to a backup, stop Buzzboard and copy the backup to {path}."
            )
        self._db = _files.connect(path)
        self._table = table
        self.id = self.note("journal_id") or ""
        self.seq: int = self._db.execute("SELECT coalesce(max(seq), 0) FROM events").fetchone()[0]
        self.unannounced: list[tuple[int, str]] = []
        """Events committed since `Store` last looked."""
        query = "SELECT request_id FROM entries WHERE request_id IS NOT NULL ORDER BY id DESC LIMIT ?"
        ids = [row[0] for row in self._db.execute(query, (RECENT_REQUESTS,))]
        self.recent_requests = deque(reversed(ids), RECENT_REQUESTS)

    def close(self) -> None:
        self._db.close()

    def append(self, draft: Draft) -> int:
        """Commit a draft, all or nothing, and give the entry's id."""
        db, change, request = self._db, draft.change, draft.request or {}
        time = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        stamp = {"table": self._table, "journal_id": self.id}
        events = [
            (seq, write_json({**stamp, "seq": seq, "time": time, **event}))
            for seq, event in enumerate(draft.events, self.seq + 1)
        ]
        row: Json = {"time": time, "first_seq": self.seq + 1, "last_seq": self.seq + len(events)}
        if request.get("id") is not None:
            row |= {"request_id": json.dumps(request["id"]), "request": write_json(request)}
        if change:
            names = ("record_id", "revision", "state", "label", "effect", "follows", "stands")
            row |= {name: getattr(change, name) for name in names} | {"command": write_json(change.command)}
        with db:
            db.execute("BEGIN IMMEDIATE")
            insert = f"INSERT INTO entries ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
            entry_id = db.execute(insert, tuple(row.values())).lastrowid
            db.executemany("INSERT INTO events VALUES (?, ?)", events)
            db.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?)", draft.notes.items())
            if change and (new := change.opening):
                values = (change.record_id, new.shelf, new.kind, time, new.setup, change.summary, entry_id)
                db.execute(f"INSERT INTO records ({_RECORD}) VALUES (?, ?, ?, ?, ?, ?, ?)", values)
            elif change:
                update = "UPDATE records SET summary = ?, last_entry = ? WHERE id = ?"
                db.execute(update, (change.summary, entry_id, change.record_id))
        if "request_id" in row:
            self.recent_requests.append(row["request_id"])
        self.seq += len(events)
        self.unannounced += events
        assert entry_id is not None
        return entry_id

    def is_resend(self, request: Json) -> bool:
        """Whether this very request has been committed already."""
        if request.get("id") is None:
            return False
        query = "SELECT request FROM entries WHERE request_id = ?"
        row = self._db.execute(query, (json.dumps(request["id"]),)).fetchone()
        if row and json.loads(row[0]) != request:
            raise Refusal("id_reused", "That 'id' was already used for a different command.")
        return row is not None

    def note(self, key: str) -> str | None:
        row = self._db.execute("SELECT value FROM notes WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def set_note(self, key: str, value: str) -> None:
        self._db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (key, value))

    def record(self, shelf: str, record_id: str) -> Record | None:
        query = f"SELECT {_RECORD} FROM records WHERE id = ? AND shelf = ?"
        row = self._db.execute(query, (record_id, shelf)).fetchone()
        return Record(*row) if row else None

    def records(self, shelf: str, limit: int, skip: int = 0) -> list[Record]:
        """The most recently changed first."""
        query = f"SELECT {_RECORD} FROM records WHERE shelf = ? ORDER BY last_entry DESC LIMIT ? OFFSET ?"
        return [Record(*row) for row in self._db.execute(query, (shelf, limit, skip))]

    def entry(self, entry_id: int) -> Entry:
        return Entry(*self._db.execute(f"SELECT {_ENTRY} FROM entries WHERE id = ?", (entry_id,)).fetchone())

    def before(self, move: Entry) -> Entry | None:
        return None if move.follows is None else self.entry(move.follows)

    def last_move(self, entry: Entry) -> Entry:
        """The newest move that stands after `entry`: itself, unless it is an undo or the like."""
        return entry if entry.stands is None else self.entry(entry.stands)

    def moves(self, last: Entry) -> list[Entry]:
        """The moves that led to `last`, oldest first."""
        moves = [last]
        while earlier := self.before(moves[-1]):
            moves.append(earlier)
        return moves[::-1]

    def events_of(self, moves: Sequence[Entry]) -> list[Json]:
        return [json.loads(body) for move in moves for _, body in self.events(move.first_seq - 1, len(move.seqs))]

    def events(self, after: int, limit: int) -> list[tuple[int, str]]:
        query = "SELECT seq, body FROM events WHERE seq > ? ORDER BY seq LIMIT ?"
        return self._db.execute(query, (after, limit)).fetchall()

"""What an entry and a record's row hold, and how a state is spread over entries.

An entry holds either a record's whole state, a *snapshot*, or a patch on the entry before it. A new snapshot is due
once the entries since the last have grown as large as it. So snapshots take at most half of the space, and reading any
state costs at most two snapshots' worth, however long the record's history is.
"""

import hashlib
import json
import sqlite3
from dataclasses import dataclass
from typing import Any

import pydantic_core

from buzzboard.base import Json, Unavailable, write_json
from buzzboard.store.journal import _patches
from buzzboard.store.journal._rows import ENTRIES, RECORDS, Row


class Damaged(Unavailable):
    def __init__(self, message: str = "That part of the journal is damaged, and cannot be read.") -> None:
        super().__init__("damaged", message)


@dataclass(frozen=True, slots=True)
class Edit:
    """What one command did to one record."""

    record_id: str
    kind: str
    revision: int
    command: Json
    label: str
    effect: str
    follows: int | None
    """The id of the move before this one."""
    stands: int | None
    """Set only if the entry is not a move, such as an undo: the id of the latest move in effect afterward."""


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    time: str
    seqs: range
    edit: Edit


@dataclass(frozen=True, slots=True)
class Document:
    """A record's state after an entry."""

    entry: int
    version: int
    state: Json
    bytes_until_snapshot: int = 0


@dataclass(frozen=True, slots=True)
class Description:
    """What a list needs to know of a record."""

    title: str
    summary: Any
    was_finished: bool
    """Stays true even if the finish is undone."""


@dataclass(frozen=True, slots=True)
class RecordRow:
    id: str
    kind: str
    last_entry: int
    started: str
    description: Description

    @classmethod
    def of(cls, row: Row) -> "RecordRow":
        body = pydantic_core.from_json(row[3])
        return cls(row[0], row[1], int(row[2]), body.pop("started"), Description(**body))

    def put(self, db: sqlite3.Connection) -> None:
        desc = self.description
        fields = {"title": desc.title, "was_finished": desc.was_finished, "summary": desc.summary}
        body = write_json({"started": self.started, **fields})
        RECORDS.put(db, (self.id, self.kind, self.last_entry, body), on_conflict="REPLACE")


def request_key(request: Json | None) -> str:
    """A request's `id` in the form in which it is indexed, or "" if it has none."""
    return "" if request is None or request.get("id") is None else json.dumps(request["id"])


def fingerprint(request: Json) -> str:
    """A hash that is the same for equal requests, whatever their key order, and whether they write 25 or 25.0."""

    def number(text: str) -> int | float:
        return int(value) if (value := float(text)).is_integer() else value

    canonical = json.dumps(json.loads(json.dumps(request), parse_float=number), sort_keys=True)
    return hashlib.sha256(canonical.encode()).hexdigest()[:24]


def put_entry(
    db: sqlite3.Connection,
    entry_id: int,
    time: str,
    seqs: range,
    request: Json | None,
    edit: Edit | None = None,
    state: tuple[int, Json] | None = None,
    previous: Document | None = None,
) -> Document | None:
    """`state` is a version and a document. `previous` is the record's state as it was last written."""
    body: Json = {"time": time, "seqs": [seqs.start, seqs.stop]}
    if request and (key := request_key(request)):
        body["request"] = fingerprint(request)
    else:
        key = ""
    if edit:
        body["edit"] = edit
    if state is None:
        ENTRIES.put(db, (entry_id, key, write_json(body)))
        return None
    body["version"], document = state
    text, room = "", 0
    if previous and previous.version == body["version"] and previous.bytes_until_snapshot > 0:
        patch = _patches.difference(previous.state, document)
        if patch is not None:
            text = write_json(body | {"base": previous.entry, "patch": patch})
            room = previous.bytes_until_snapshot - len(text)
    if not text:
        room = len(text := write_json(body | {"state": document}))
    ENTRIES.put(db, (entry_id, key, text))
    return Document(entry_id, body["version"], document, room)


def entry_of(row: Row) -> Entry | None:
    """None if the row holds only events, and no edit."""
    body = pydantic_core.from_json(row[2])
    return Entry(int(row[0]), body["time"], range(*body["seqs"]), Edit(**body["edit"])) if "edit" in body else None


def read_entry(db: sqlite3.Connection, entry_id: int) -> Entry | None:
    """None if the entry was lost to damage."""
    row = next(ENTRIES.select(db, "WHERE id = ?", entry_id), None)
    return entry_of(row) if row else None


def read_document(db: sqlite3.Connection, entry_id: int) -> Document:
    """Raises `Damaged`."""
    patches: list[_patches.Patch] = []
    patched_bytes, wanted = 0, entry_id
    while row := next(ENTRIES.select(db, "WHERE id = ?", wanted), None):
        body = pydantic_core.from_json(row[2])
        if "state" in body:
            for patch in reversed(patches):
                _patches.apply(patch, body["state"])
            return Document(entry_id, body["version"], body["state"], len(row[2]) - patched_bytes)
        if "patch" not in body:
            break
        patches.append(body["patch"])
        patched_bytes, wanted = patched_bytes + len(row[2]), body["base"]
    raise Damaged

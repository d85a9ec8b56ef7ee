"""Looks a journal over before it is used, and works out what should take its place if it cannot be used as it is."""

import secrets
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from buzzboard.base import count
from buzzboard.store.journal._folder import Mark
from buzzboard.store.journal._format_1 import rows_of
from buzzboard.store.journal._images import (
    copy_in_memory,
    every_image,
    has_log,
    log_hides_commits,
    log_is_anothers,
    reading,
)
from buzzboard.store.journal._pages import Cells, rows_in
from buzzboard.store.journal._rebuild import Describe, rebuild
from buzzboard.store.journal._rows import ENTRIES, TABLES, last_key, read_note, write_note
from buzzboard.store.journal._schema import VERSION, empty_in_memory, format_of

JOURNAL_ID = "journal_id"
MOST_LOSSES_TOLD = 4
LATEST_ROWS = 1000
BROKEN_LOG = "its log of recent changes is broken"


class Keep(StrEnum):
    """Why the old files are kept. It names their folder."""

    DAMAGED = "damaged"
    MIGRATED = "before-upgrade"
    REPLACED = "replaced"


@dataclass(frozen=True, slots=True)
class Replacement:
    db: sqlite3.Connection
    """In memory."""
    keep: Keep | None = None
    notice: str = ""
    harm: str | None = None
    """What is wrong with the old files, if they are damaged."""


def mark_of(db: sqlite3.Connection) -> Mark:
    return Mark(read_note(db, JOURNAL_ID) or "", last_key(db, ENTRIES))


def renamed(db: sqlite3.Connection) -> sqlite3.Connection:
    """A journal that has lost its latest entries will use their `seq`s and revisions again, so it takes a new id."""
    write_note(db, JOURNAL_ID, secrets.token_hex(8))
    return db


def examine(path: Path, mark: Mark | None, describe: Describe, *, glance: bool = False) -> Replacement | None:
    """None if all is well. The files are only read. A `glance` goes no further back than the latest rows."""
    if not path.exists() and not has_log(path):
        notice = "The journal was not in the data folder any more, so an empty one was started." if mark else ""
        return Replacement(renamed(empty_in_memory()), notice=notice)
    if not path.exists() or path.stat().st_size == 0:  # SQLite would take it for new, and delete its log.
        return salvage(path, "its file is empty or missing", mark, describe)
    try:
        with reading(path) as db:
            version = format_of(db, path)
            if glance and _looks_as_it_was_left(db, version, path, mark):
                return None
            harm = harm_in(db, version) or _lost_from_log(db, version, path, mark)
            if harm is None:
                return upgraded(db, mark, describe) if version < VERSION else _if_copied_in(db, mark, path)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
            raise
        harm = str(error)
    except UnicodeDecodeError:  # SQLite's complaint quoted the damage.
        harm = "its list of tables cannot be read"
    return salvage(path, harm, mark, describe)


def _looks_as_it_was_left(db: sqlite3.Connection, version: int, path: Path, mark: Mark | None) -> bool:
    """Anything unusual earns a full examination."""
    if version != VERSION or mark is None or log_is_anothers(path):
        return False
    found = mark_of(db)
    is_ours = found.journal_id == mark.journal_id and found.last_entry >= mark.last_entry
    return is_ours and all(table.is_whole(db, LATEST_ROWS) for table in TABLES)


def _lost_from_log(db: sqlite3.Connection, version: int, path: Path, mark: Mark | None) -> str | None:
    """A power cut can tear the last commit, which was never answered. Only a mark can tell that from damage."""
    if log_is_anothers(path) or not has_log(path):
        return None
    if mark and version == VERSION and (found := mark_of(db)).journal_id == mark.journal_id:
        return BROKEN_LOG if found.last_entry < mark.last_entry else None
    return BROKEN_LOG if log_hides_commits(path) else None


def harm_in(db: sqlite3.Connection, version: int) -> str | None:
    if version == 0:
        return "the start of its file cannot be read"
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != b"ok":
        return "part of its file cannot be read"
    if version == VERSION and not all(table.is_whole(db) for table in TABLES):
        return "something in it has changed since it was saved"
    return None


def upgraded(old: sqlite3.Connection, mark: Mark | None, describe: Describe) -> Replacement:
    """An older format had no mark. If there is one, then this journal has been put back by hand."""
    rebuilt = rebuild(lambda: rows_of(old), describe)
    if rebuilt.losses or rebuilt.met_damage or read_note(rebuilt.db, JOURNAL_ID) is None:
        return _after_damage(rebuilt.db, "part of what it holds cannot be read", rebuilt.losses, whole=True)
    if mark:
        return Replacement(renamed(rebuilt.db), Keep.MIGRATED, _copied_in(mark_of(rebuilt.db), None))
    return Replacement(rebuilt.db, Keep.MIGRATED)


def salvage(path: Path, harm: str, mark: Mark | None, describe: Describe) -> Replacement:
    def rows() -> Iterator[Cells]:
        return (row for image in every_image(path) for row in rows_in(image))

    rebuilt = rebuild(rows, describe, mark.last_entry if mark else 0)
    return _after_damage(rebuilt.db, harm, rebuilt.losses, whole=mark == mark_of(rebuilt.db))


def _after_damage(db: sqlite3.Connection, harm: str, losses: list[str], *, whole: bool) -> Replacement:
    """It is `whole` if it is known to reach as far as the last commit."""
    if last_key(db, ENTRIES) == 0:
        outcome = "Nothing could be read, so an empty one was started."
    elif losses:
        untold = len(losses) - MOST_LOSSES_TOLD
        told = losses if untold <= 1 else [*losses[: MOST_LOSSES_TOLD - 1], f"{untold} more are harmed.", losses[-1]]
        outcome = f"{' '.join(told)} The rest was saved."
    elif whole:
        outcome = "It was mended, and nothing was lost."
    else:
        outcome = "All that could be read was saved. Check that the latest plays are there."
    if losses or not whole or read_note(db, JOURNAL_ID) is None:
        renamed(db)
    return Replacement(db, Keep.DAMAGED, f"The journal was damaged: {harm}. {outcome}", harm)


def _if_copied_in(db: sqlite3.Connection, mark: Mark | None, path: Path) -> Replacement | None:
    found, over_another = mark_of(db), log_is_anothers(path)
    if mark and mark.journal_id == found.journal_id and mark.last_entry <= found.last_entry and not over_another:
        return None
    return Replacement(renamed(copy_in_memory(db)), Keep.REPLACED if over_another else None, _copied_in(found, mark))


def _copied_in(found: Mark, mark: Mark | None) -> str:
    if mark and mark.journal_id == found.journal_id and mark.last_entry > found.last_entry:
        lacking = count(mark.last_entry - found.last_entry, "saved step")
        return f"The journal is an older copy, without the last {lacking}. Play goes on from there."
    return "The journal has been copied in from a backup or from another folder. Play goes on from there."

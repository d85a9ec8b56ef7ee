"""The data folder: its lock, and opening, setting aside and copying the journal's file."""

import contextlib
import fcntl
import itertools
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from buzzboard.common._errors import Unavailable
from buzzboard.journal._schema import APPLICATION_ID, MIGRATIONS, VERSION

FILE_NAME = "journal.sqlite"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold the folder for this process. The kernel lets go of it however the process ends."""
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        file = (folder / "lock").open("a")
    except OSError as error:
        raise Unavailable("data_folder", f"Cannot use the data folder {folder}: {error.strerror}.") from None
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            message = f"Another Buzzboard is already using {folder}. Stop it, or choose another folder with --data."
            raise Unavailable("data_in_use", message) from None
        yield


@contextlib.contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_FULL:
            raise Unavailable(
                "disk_full", "The disk is full, so nothing was saved. Make room and try again."
            ) from error
        message = f"The journal cannot be used ({error}), so nothing was saved. Is the disk full or failing?"
        raise Unavailable("store_failed", message) from error


def _read_only(path: Path) -> contextlib.closing[sqlite3.Connection]:
    return contextlib.closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def damage(path: Path) -> str | None:
    """What is wrong with a journal, found without writing to it."""
    if not path.exists():
        return None
    with explained():
        try:
            with _read_only(path) as db:
                db.execute("PRAGMA cache_size = -256")
                finding: str = db.execute("PRAGMA quick_check(1)").fetchone()[0]
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in _DAMAGE:
                raise
            finding = str(error)
    return None if finding == "ok" else " ".join(finding.split())


def set_aside(path: Path) -> Path:
    """Move a journal, with its write-ahead log, into a folder that did not exist before."""
    folder = next(new for n in itertools.count(1) if not (new := path.with_name(f"damaged-{n}")).exists())
    folder.mkdir()
    for part in sorted(path.parent.glob(f"{path.name}*"), reverse=True):
        part.rename(folder / part.name)
    return folder / path.name


def connect(path: Path) -> sqlite3.Connection:
    with explained(), contextlib.ExitStack() as on_failure:
        db = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=5)
        on_failure.callback(db.close)
        version = db.execute("PRAGMA user_version").fetchone()[0]
        empty = db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0] == 0
        if not empty and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise Unavailable("foreign_store", f"{path} is not a Buzzboard journal. Choose another folder with --data.")
        if version > VERSION:
            message = f"{path} was written by a newer Buzzboard (format {version}; this one reads {VERSION}). Upgrade."
            raise Unavailable("newer_store", message)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            stamps = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            db.executescript(f"BEGIN IMMEDIATE; {script} {stamps} COMMIT;")
        on_failure.pop_all()
    return db


def back_up(folder: Path, target: Path) -> None:
    """Copy a journal that may be in use, as one consistent file. An existing file is never replaced."""
    source = folder / FILE_NAME
    if not source.exists():
        raise Unavailable("no_store", f"There is no journal in {folder}. Give the table's folder with --data.")
    if target.exists():
        raise Unavailable("exists", f"{target} already exists. Choose another name.")
    if not target.parent.is_dir():
        raise Unavailable("no_folder", f"There is no folder {target.parent}.")
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        with explained(), _read_only(source) as live, contextlib.closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        if finding := damage(partial):
            raise Unavailable("damaged", f"The journal is damaged ({finding}), so no backup was made.")
        partial.rename(target)
    finally:
        partial.unlink(missing_ok=True)

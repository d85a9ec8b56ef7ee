"""Reads a journal's files into memory without SQLite, which needs room on the disk and gives up at damage.

SQLite stops reading its write-ahead log at the first frame whose checksum fails, although the later frames are usually
intact. It also deletes the log of an empty file. The log's layout is in
https://sqlite.org/fileformat.html#the_write_ahead_log.
"""

import contextlib
import sqlite3
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from buzzboard.store.journal._schema import PAGE_BYTES, connect

_LOG_HEADER_BYTES, _FRAME_HEADER_BYTES = 32, 24
_BIG_ENDIAN_MAGIC = b"\x37\x7f\x06\x83"
_MAX_MISSING_PAGES = 2**15
"""A frame whose page is further than this past the end of the file must have a damaged page number."""
_NO_LOG = slice(18, 20), b"\x01\x01"
"""Where a database's header says whether it uses a write-ahead log, and the bytes that mean that it does not."""


@dataclass(frozen=True, slots=True)
class _Frame:
    page: int
    commits: bool
    trusted: bool
    """The checksums of this frame and of all the earlier ones are right."""
    content: bytes


def _log_of(journal: Path) -> Path:
    return journal.with_name(f"{journal.name}-wal")


def _frames(journal: Path) -> list[_Frame]:
    try:
        log = _log_of(journal).read_bytes()
    except FileNotFoundError:
        return []
    order, size = ">" if log.startswith(_BIG_ENDIAN_MAGIC) else "<", _FRAME_HEADER_BYTES + PAGE_BYTES
    # Frames with another salt are left from before the log restarted. Either copy of the salt may be damaged.
    salts = (log[16:24], log[40:48])
    frames, sums = [], _checksum(log[:24].ljust(24), (0, 0), order)
    trusted = struct.pack(">2I", *sums) == log[24:32]
    for start in range(_LOG_HEADER_BYTES, len(log) - size + 1, size):
        header, content = log[start : start + _FRAME_HEADER_BYTES], log[start + _FRAME_HEADER_BYTES : start + size]
        if trusted:
            sums = _checksum(header[:8] + content, sums, order)
            trusted = header[8:] == salts[0] + struct.pack(">2I", *sums)
        if header[8:16] in salts:
            page, pages_after_commit = struct.unpack(">2I", header[:8])
            frames.append(_Frame(page, pages_after_commit > 0, trusted, content))
    return frames


def _checksum(data: bytes, sums: tuple[int, int], order: str) -> tuple[int, int]:
    first, second = sums
    for one, other in struct.iter_unpack(f"{order}2I", data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return first, second


def log_hides_commits(journal: Path) -> bool:
    return any(frame.commits and not frame.trusted for frame in _frames(journal))


def has_log(journal: Path) -> bool:
    return (log := _log_of(journal)).exists() and log.stat().st_size > 0


def log_is_foreign(journal: Path) -> bool:
    """A backup uses no log, so a log beside one was left by the journal that the backup replaced."""
    with journal.open("rb") as file:
        return file.read(20)[_NO_LOG[0]] == _NO_LOG[1] and has_log(journal)


def _image(journal: Path, frames: list[_Frame]) -> bytes:
    """The file with these frames laid over it, up to the last commit."""
    image = bytearray(journal.read_bytes() if journal.exists() else b"")
    committed = max((count for count, frame in enumerate(frames, 1) if frame.commits), default=0)
    farthest = len(image) // PAGE_BYTES + _MAX_MISSING_PAGES
    for frame in frames[:committed]:
        if 0 < frame.page <= farthest:
            image += bytes(max(0, frame.page * PAGE_BYTES - len(image)))
            image[(frame.page - 1) * PAGE_BYTES : frame.page * PAGE_BYTES] = frame.content
    return bytes(image)


def as_sqlite_sees_it(journal: Path) -> sqlite3.Connection:
    frames = [] if log_is_foreign(journal) else [frame for frame in _frames(journal) if frame.trusted]
    image = bytearray(_image(journal, frames).ljust(PAGE_BYTES, b"\0"))
    image[_NO_LOG[0]] = _NO_LOG[1]
    db = connect(":memory:")
    db.deserialize(image)
    return db


def all_images(journal: Path) -> Iterator[bytes]:
    """The file's possible contents, fullest first: with the whole log, with the part SQLite trusts, and with none."""
    frames = [] if journal.exists() and log_is_foreign(journal) else _frames(journal)
    for count in dict.fromkeys((len(frames), sum(frame.trusted for frame in frames), 0)):
        yield _image(journal, frames[:count])


@contextlib.contextmanager
def reading(journal: Path) -> Iterator[sqlite3.Connection]:
    """Open a journal read-only, even if it is in use or its disk is full."""
    if log_is_foreign(journal):
        db = as_sqlite_sees_it(journal)
    else:
        db = connect(f"{journal.resolve().as_uri()}?mode=ro", uri=True)
    try:
        try:
            db.execute("PRAGMA cache_size = -256")
            db.execute("PRAGMA user_version")
        except sqlite3.OperationalError:  # No room for the log's index. A journal in use already has one.
            db.close()
            db = as_sqlite_sees_it(journal)
        yield db
    finally:
        db.close()


def copy_in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    copy = connect(":memory:")
    db.backup(copy)
    return copy


def as_one_file(db: sqlite3.Connection) -> bytes:
    image = bytearray(db.serialize())
    image[_NO_LOG[0]] = _NO_LOG[1]
    return bytes(image)

"""Rows with checksums. SQLite checks its own structure, but not what a row says.

A row's *line* is its keys and its body, joined by line feeds, which no key and no JSON holds. The checksum is the
line's CRC-32. That also shows where a single flipped bit is, so the commonest damage is repaired and not only detected.
"""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_POLYNOMIAL = 0xEDB88320
Row = list[str]
"""A row's keys, followed by its body."""


@dataclass(frozen=True, slots=True)
class ChecksummedTable:
    name: str
    columns: tuple[str, ...]
    types: tuple[type, ...]
    """The columns' types as they are read. They identify the table: no two have the same, here or in format 1."""

    @property
    def line(self) -> str:
        """The SQL expression for a row's line."""
        return f"CAST({' || char(10) || '.join(self.columns)} AS BLOB)"

    def put(self, db: sqlite3.Connection, row: Sequence[str | int], *, on_conflict: str = "ABORT") -> None:
        checksum = zlib.crc32("\n".join(map(str, row)).encode())
        db.execute(f"INSERT OR {on_conflict} INTO {self.name} VALUES ({'?, ' * len(row)}?)", (*row, checksum))

    def select(self, db: sqlite3.Connection, clause: str, *values: str | int) -> Iterator[Row | None]:
        """None stands for a row that is damaged beyond repair."""
        for line, checksum in db.execute(f"SELECT {self.line}, checksum FROM {self.name} {clause}", values).fetchall():
            yield self.verify(line, checksum)

    def parse_cells(self, cells: Sequence[bytes | int | None]) -> Row | None:
        """Parse cells read directly from a database page. None unless they are an intact row of this table."""
        if tuple(map(type, cells)) != (*self.types, int):
            return None
        return self.verify(
            b"\n".join(it if isinstance(it, bytes) else str(it).encode() for it in cells[:-1]), cells[-1]
        )

    def verify(self, line: object, checksum: object) -> Row | None:
        intact = _repaired(line, checksum) if isinstance(line, bytes) and isinstance(checksum, int) else None
        return None if intact is None else intact.decode(errors="replace").split("\n", len(self.columns) - 1)

    def is_intact(self, db: sqlite3.Connection, latest: int | None = None) -> bool:
        """Whether every row, or each of the `latest` rows, matches its checksum."""
        rows = self.name if latest is None else f"(SELECT * FROM {self.name} ORDER BY rowid DESC LIMIT {latest})"
        db.create_function("crc32", 1, zlib.crc32, deterministic=True)
        query = f"SELECT 1 FROM {rows} WHERE crc32(ifnull({self.line}, x'')) IS NOT checksum LIMIT 1"
        return db.execute(query).fetchone() is None


NOTES = ChecksummedTable("notes", ("key", "body"), (bytes, bytes))
RECORDS = ChecksummedTable("records", ("id", "kind", "last_entry", "body"), (bytes, bytes, int, bytes))
ENTRIES = ChecksummedTable("entries", ("id", "request_id", "body"), (int, bytes, bytes))
EVENTS = ChecksummedTable("events", ("seq", "body"), (int, bytes))
TABLES = (NOTES, RECORDS, ENTRIES, EVENTS)


def _repaired(line: bytes, checksum: int) -> bytes | None:
    """Repair one flipped bit, or return None. A CRC is linear, so each bit's flip changes it in its own fixed way."""
    difference = zlib.crc32(line) ^ checksum
    if difference.bit_count() <= 1:  # Intact, or the flipped bit is in the checksum.
        return line
    caused = 1
    for bit in reversed(range(8 * len(line))):
        caused = (caused >> 1) ^ (_POLYNOMIAL if caused & 1 else 0)
        if caused == difference:
            repaired = bytearray(line)
            repaired[bit // 8] ^= 1 << bit % 8
            return bytes(repaired)
    return None


def read_note(db: sqlite3.Connection, key: str) -> str | None:
    row = next(NOTES.select(db, "WHERE key = ?", key), None)
    return row[-1] if row else None


def write_note(db: sqlite3.Connection, key: str, value: str) -> None:
    NOTES.put(db, (key, value), on_conflict="REPLACE")


def last_key(db: sqlite3.Connection, table: ChecksummedTable) -> int:
    last: int = db.execute(f"SELECT coalesce(max(rowid), 0) FROM {table.name}").fetchone()[0]
    return last

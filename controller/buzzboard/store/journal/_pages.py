"""Reads rows straight from a damaged file's pages.

SQLite finds a row through the file's header, its list of tables and a tree of pages, so damage to any of those hides
intact rows. Every row lies in a *leaf* page, which can be read by itself. The row's table is inferred afterward, from
its columns. The layout is in https://sqlite.org/fileformat.html#b_tree_pages.
"""

import contextlib
from collections.abc import Iterator

from buzzboard.store.journal._schema import PAGE_BYTES

Cells = tuple[bytes | int | None, ...]
"""A row's columns, with text as bytes."""

_TABLE_LEAF, _INDEX_LEAF = 0x0D, 0x0A
_HEADER_BYTES = 8
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_MAX_LOCAL_BYTES = PAGE_BYTES - 35
_MIN_LOCAL_BYTES = (PAGE_BYTES - 12) * 32 // 255 - 23


def rows_in(image: bytes) -> Iterator[Cells]:
    """Every row that can be decoded. A key that SQLite stores as the rowid is put back in its column."""
    for start in range(PAGE_BYTES, len(image), PAGE_BYTES):  # The first page holds only the list of tables.
        page = image[start : start + PAGE_BYTES]
        is_index = page[0] == _INDEX_LEAF  # Format 1 kept its notes in one.
        if is_index or (page[0] ^ _TABLE_LEAF).bit_count() <= 1:
            for offset in _cell_offsets(page):
                with contextlib.suppress(ValueError, IndexError):
                    yield _row(image, page, offset, has_id=not is_index)


def _cell_offsets(page: bytes) -> Iterator[int]:
    """The page's cell count may itself be damaged, so offsets are read for as long as they are plausible."""
    count = int.from_bytes(page[3:5], "big")
    lowest = len(page)
    for number, place in enumerate(range(_HEADER_BYTES, len(page), 2)):
        offset = int.from_bytes(page[place : place + 2], "big")
        if place >= lowest or (number >= count and not place < offset < len(page)):
            return
        if place < offset < len(page):
            lowest = min(lowest, offset)
            yield offset


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Decode a variable-length integer, and return it with the offset after it."""
    number = 0
    for place in range(at, at + 8):
        number = number << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return number, place + 1
    raise ValueError("no number of ours is so long")


def _row(image: bytes, page: bytes, at: int, *, has_id: bool) -> Cells:
    length, at = _varint(page, at)
    row_id, at = _varint(page, at) if has_id else (None, at)
    if length > len(image):
        raise ValueError("it is longer than the file")
    first, *others = _columns(_payload(image, page, at, length))
    return (row_id if first is None else first, *others)


def _payload(image: bytes, page: bytes, at: int, length: int) -> bytes:
    """A long row starts in its page and continues in overflow pages, each of which starts with the next's number."""
    if length <= _MAX_LOCAL_BYTES:
        return page[at : at + length]
    here = _MIN_LOCAL_BYTES + (length - _MIN_LOCAL_BYTES) % (PAGE_BYTES - 4)
    here = here if here <= _MAX_LOCAL_BYTES else _MIN_LOCAL_BYTES
    payload, link = bytearray(page[at : at + here]), page[at + here : at + here + 4]
    while len(payload) < length:
        start = (int.from_bytes(link, "big") - 1) * PAGE_BYTES
        if not 0 < start <= len(image) - PAGE_BYTES:
            raise ValueError("its chain is broken")
        link = image[start : start + 4]
        payload += image[start + 4 : start + PAGE_BYTES]
    return bytes(payload[:length])


def _columns(payload: bytes) -> list[bytes | int | None]:
    """A header gives each column's type and size, and the values follow it."""
    header_end, at = _varint(payload, 0)
    columns: list[bytes | int | None] = []
    value_at = header_end
    while at < header_end:
        kind, at = _varint(payload, at)
        size = (kind - 12) // 2 if kind >= 12 else _INTEGER_BYTES.get(kind, 0)
        value, value_at = payload[value_at : value_at + size], value_at + size
        if kind >= 12:
            columns.append(value)
        else:
            columns.append(int.from_bytes(value, "big", signed=True) if size else _CONSTANTS.get(kind))
    if value_at != len(payload):
        raise ValueError("its header does not fit it")
    return columns

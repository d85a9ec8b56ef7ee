"""The difference between two JSON documents, so that an entry costs what it changed and not what the record holds.

A patch is a list of edits. `[path, value]` sets a value, and `[path, start, stop, items]` replaces part of a list.
"""

from collections.abc import Iterator
from typing import Any

from buzzboard.base import Json

Patch = list[list[Any]]


def difference(old: Json, new: Json) -> Patch | None:
    """The patch that turns `old` into `new`, or None if their top-level keys differ."""
    return list(_edits(old, new, [])) if old.keys() == new.keys() else None


def apply(patch: Patch, document: Json) -> None:
    for path, *edit in patch:
        parent: Any = document
        for key in path[:-1]:
            parent = parent[key]
        if len(edit) == 1:
            parent[path[-1]] = edit[0]
        else:
            start, stop, items = edit
            parent[path[-1]][start:stop] = items


def _edits(old: Any, new: Any, path: list[str | int]) -> Iterator[list[Any]]:
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key, value in new.items():
            if old[key] != value:
                yield from _edits(old[key], value, [*path, key])
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_edits(old, new, path)
    else:
        yield [path, new]


def _list_edits(old: list[Any], new: list[Any], path: list[str | int]) -> Iterator[list[Any]]:
    start, old_stop, new_stop = 0, len(old), len(new)
    while start < min(old_stop, new_stop) and old[start] == new[start]:
        start += 1
    while start < min(old_stop, new_stop) and old[old_stop - 1] == new[new_stop - 1]:
        old_stop, new_stop = old_stop - 1, new_stop - 1
    if old_stop != new_stop:
        yield [path, start, old_stop, new[start:new_stop]]
    elif new_stop - start > 2 and old[start + 1 : old_stop] == new[start : new_stop - 1]:  # An item moved to the end.
        yield [path, start, start + 1, []]
        yield [path, new_stop - 1, new_stop - 1, [new[new_stop - 1]]]
    else:
        for index in range(start, new_stop):
            if old[index] != new[index]:
                yield from _edits(old[index], new[index], [*path, index])

"""Limiting the size of a dict."""

from typing import TypeVar

V = TypeVar("V")


def put_bounded(items: dict[str, V], key: str, value: V, limit: int) -> None:
    """Set an item, and drop the oldest one if there are then more than `limit`. An existing key keeps its age."""
    items[key] = value
    if len(items) > limit:
        del items[next(iter(items))]

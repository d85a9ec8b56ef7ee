"""Reads a stored event back as the type that its sport gave it."""

from collections.abc import Sequence
from functools import cache
from typing import Any, get_args, get_type_hints

from buzzboard.common import Json, read_as
from buzzboard.sport._protocol import Event, Sport


def read_event(source: Sport[Any] | Sequence[type[Event]], document: Json) -> Event:
    """An event of a type that `source` does not know is a plain `Event`. Raises `WrongShape`."""
    classes: Sequence[Any] = source if isinstance(source, Sequence) else source.event_types
    kind: type[Event] = next((kind for kind in classes if document.get("type") in _names(kind)), Event)
    return read_as(kind, document, growing=True)


@cache
def _names(kind: type) -> tuple[str, ...]:
    """The values of an event class's `type` literal."""
    return get_args(get_type_hints(kind)["type"])

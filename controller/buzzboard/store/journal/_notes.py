"""Notes: small values that are saved beside the records. A note has no history, and each write replaces the last.

A note's text is its version, a tab, and JSON. Text with no tab is from before notes had versions. It is read as
version 1, in the form `{"text": ...}`, which that note's first upgrade takes apart.
"""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from buzzboard.base import Json, StoredType, write_json
from buzzboard.store.journal._journal import Journal

log = logging.getLogger(__name__)
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class NoteType(Generic[T]):
    """Declare one at the top of a feature's module. A test then holds its shape to its version."""

    prefix: str
    """A note's key is this and its `subject`, such as a game's id."""
    stored: StoredType[T]

    def read(self, journal: Journal, subject: str = "") -> T | None:
        """None if there is no such note, or if it cannot be read. Call it on the journal's thread."""
        if (text := journal.note_text(self.prefix + subject)) is None:
            return None
        version, tab, document = text.partition("\t")
        try:
            return self.stored.load(json.loads(document), int(version)) if tab else self.stored.load({"text": text}, 1)
        except ValueError as error:
            log.warning("Ignored the note %s, which cannot be read: %s", self.prefix + subject, error)
            return None

    def write(self, journal: Journal, value: T, subject: str = "") -> None:
        """Call it on the journal's thread."""
        journal.write_notes(self.encode(value, subject))

    def encode(self, value: T, subject: str = "") -> dict[str, str]:
        """The note as a `Commit` takes it, to be saved together with that commit's events."""
        return {self.prefix + subject: f"{self.stored.version}\t{write_json(value)}"}


def from_list(*fields: str) -> Callable[[Json], Json]:
    """The first upgrade of a note that was a JSON list of these fields."""
    return lambda old: dict(zip(fields, json.loads(old["text"]), strict=True))

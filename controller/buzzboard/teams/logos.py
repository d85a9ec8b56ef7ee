"""Logos are kept among the journal's notes, so that a backup has them. These are for the journal's thread."""

from dataclasses import dataclass

from buzzboard.base import Logo, Refusal, StoredType, logo_from_base64
from buzzboard.store.journal import Journal, NoteType

MAX_LOGOS = 500


@dataclass(frozen=True, slots=True)
class StoredLogo:
    base64: str


LOGO_NOTE = NoteType("logo:", StoredType(StoredLogo, [lambda old: {"base64": old["text"]}]))


def keep_logo(journal: Journal, logo: Logo) -> str:
    """Gives its id. The same picture is saved once."""
    if LOGO_NOTE.read(journal, logo.id) is None:
        if journal.count_notes(LOGO_NOTE.prefix) >= MAX_LOGOS:
            raise Refusal("too_many_logos", f"This table holds {MAX_LOGOS} logos, and has no room for another.")
        LOGO_NOTE.write(journal, StoredLogo(logo.base64), logo.id)
    return logo.id


def find_logo(journal: Journal, logo_id: str) -> Logo | None:
    return logo_from_base64(note.base64) if (note := LOGO_NOTE.read(journal, logo_id)) else None

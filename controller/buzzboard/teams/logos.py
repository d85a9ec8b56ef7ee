"""Logos are kept among the journal's notes, so that a backup has them. These are for the journal's thread."""

from buzzboard.base import Logo, Refusal, logo_from_base64
from buzzboard.store.journal import Journal

MAX_LOGOS = 500
_COUNT = "logos"


def keep_logo(journal: Journal, logo: Logo) -> str:
    """Gives its id. The same picture is kept once."""
    if journal.note(f"logo:{logo.id}") is None:
        kept = int(journal.note(_COUNT) or 0)
        if kept >= MAX_LOGOS:
            raise Refusal("too_many_logos", f"This table holds {MAX_LOGOS} logos, and has no room for another.")
        with journal.transaction():
            journal.set_note(f"logo:{logo.id}", logo.base64)
            journal.set_note(_COUNT, str(kept + 1))
    return logo.id


def find_logo(journal: Journal, logo_id: str) -> Logo | None:
    text = journal.note(f"logo:{logo_id}")
    return logo_from_base64(text) if text else None

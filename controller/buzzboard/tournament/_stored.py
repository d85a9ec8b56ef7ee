"""A tournament as it is stored."""

from buzzboard.common import Json, StoredType
from buzzboard.tournament._state import Tournament


def _with_journal_ids(document: Json) -> Json:
    for heard in (*document["matches"], *document["inspections"]):
        heard["journal_id"] = None
    return document


STORED = StoredType(Tournament, (_with_journal_ids,))

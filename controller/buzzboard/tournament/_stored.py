"""A tournament as it is stored."""

from buzzboard.common import Json, StoredType
from buzzboard.tournament._state import Tournament


def _with_journal_ids(document: Json) -> Json:
    for heard in (*document["matches"], *document["inspections"]):
        heard["journal_id"] = None
    for match in document["matches"]:
        if match["result"] is None:  # It was that at which the game was first heard of, which a restore can undercut.
            match["revision"] = 0
    return document


def _with_short_names_and_limits(document: Json) -> Json:
    for team in document["teams"]:
        team["short_name"] = None
    for heard in document["inspections"]:
        heard["ruleset"] = heard["limits"] = None
    document["limits"] = None
    return document


STORED = StoredType(Tournament, (_with_journal_ids, _with_short_names_and_limits))

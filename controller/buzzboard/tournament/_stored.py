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


def _with_limits_sources_and_reports(document: Json) -> Json:
    for team in document["teams"]:
        team.update(short_name=None, former_names=[])
    for heard in document["inspections"]:
        heard["ruleset"] = heard["limits"] = None
    for match in document["matches"]:
        takes, text = "loser" if match.pop("of_losers") else "winner", match.pop("dispute")
        report = {"text": text, "revision": -1} | dict.fromkeys(("result", "table", "game_id", "journal_id"))
        match["sources"] = [{"takes": takes, "match": key} for key in match["sources"]]
        match.update(losers_side=False, sent_to=None, reports=[report] if text else [])
    document.update(limits=None, strays=[], voided=[])
    return document


def _with_seasons(document: Json) -> Json:
    for team in document["teams"]:
        team.update(division=None, logo=None, saved=False)
    document.update(format="tournament", inspects=True, draw=None, qualifiers=None, on_tables=[])
    return document


STORED = StoredType(Tournament, (_with_journal_ids, _with_limits_sources_and_reports, _with_seasons))

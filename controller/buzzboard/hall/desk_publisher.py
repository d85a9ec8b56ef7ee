"""What the desk tells each table on its `tournament` topic."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from buzzboard.base import Json
from buzzboard.game.storage import is_final
from buzzboard.hall.listener import TableStatus
from buzzboard.league.rules import Fact, GameFact, Tournament

MAX_RECEIPTS = 500
"""For one table, so that its message stays small."""


def running(state: Tournament | None) -> Json | None:
    """Tables inspect by a tournament's limits until it is over."""
    if state and state.limits and not state.over:
        rules = {"name": state.name, "ruleset": state.rules["name"], "limits": state.limits}
        return rules if state.inspects else rules | {"inspects": False}
    return None


def voided_games(state: Tournament | None, tables: Mapping[str, TableStatus]) -> dict[str, str]:
    """By table, the `match_id` of a game that was begun for this tournament and no longer counts."""
    if state is None:
        return {}
    matches, voided = {state.match_id(match): match for match in state.matches}, {}
    for table, known in tables.items():
        if known.game and (match_id := known.game.get("match_id")) and match_id.startswith(f"{state.id}-"):
            match = matches.get(match_id)
            if match is None or (not is_final(known.game) and match.is_settled_without(known.game["game_id"])):
                voided[table] = match_id
    return voided


class Receipts:
    """The finals that the desk has heard and dealt with, whatever it made of them."""

    def __init__(self) -> None:
        self._by_table: dict[str, dict[str, int]] = defaultdict(dict)

    def add(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            if isinstance(fact, GameFact) and fact.result:
                finals = self._by_table[fact.table]
                finals[fact.game_id] = fact.revision
                if len(finals) > MAX_RECEIPTS:
                    del finals[next(iter(finals))]

    def of(self, table: str) -> dict[str, int]:
        """Revisions, by game id."""
        return self._by_table.get(table, {})

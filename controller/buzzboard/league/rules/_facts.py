"""What the tables say, and what it means for the tournament."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from buzzboard.base import Refusal
from buzzboard.league.rules._games import NO_MATCH, GameFact, hear_game, hear_stray
from buzzboard.league.rules._offers import with_offers_of
from buzzboard.league.rules._settle import settle
from buzzboard.league.rules._state import Inspected, Tournament, owner_of, same_journal


@dataclass(frozen=True, slots=True)
class TablesFact:
    online: tuple[str, ...]
    matches: tuple[str, ...] = ()
    """The `match_id` of each game that is on a table."""


Fact = GameFact | Inspected | TablesFact


def apply_facts(state: Tournament, facts: Iterable[Fact]) -> tuple[Tournament, list[Fact]]:
    """Gives the facts that were news as well. If there is none, the state is the very same."""
    facts = list(facts)
    news: set[int] = set()

    def after_all(hear_one: Callable[[Tournament, Fact], Tournament]) -> Tournament | None:
        """None if they change nothing."""
        heard = state
        for number, fact in enumerate(facts):
            if (after := hear_one(heard, fact)) is not heard:
                heard = after
                news.add(number)
        return None if heard is state or (heard := settle(heard)) == state else heard

    # A result can fill the match that another of these facts is about, so strays wait until all else has been heard.
    while changed := after_all(partial(_hear, _places(state))) or after_all(_hear_if_stray):
        state = changed
    return state, [facts[number] for number in sorted(news)]


def reapply_facts(other: Tournament, now: Tournament, facts: Sequence[Fact]) -> Tournament:
    """The state that an undo or a redo goes to, with what the tables have said since. No game may be lost by it."""
    state, _ = apply_facts(replace(other, old_inspections=now.old_inspections), facts)
    heard_of = {fact.game_id for fact in facts if isinstance(fact, GameFact) and fact.match_id != NO_MATCH}
    without_a_match = heard_of - {match.game_id for match in state.matches}
    for match in now.matches:
        if match.game_id in without_a_match and (match.game_id, match.revision) not in state.voided:
            why = f"{match.title} has begun since then"
            raise Refusal("in_play", f"{why}, so that cannot be undone.", plain=f"{why}, and its game would be lost.")
    return with_offers_of(state, now)


def _places(state: Tournament) -> dict[str | None, int]:
    """Where each match is: by its id, and by the ids of the games that it knows of."""
    return {
        known_by: place
        for place, match in enumerate(state.matches)
        for known_by in (state.match_id(match), match.game_id, *(report.game_id for report in match.reports))
    }


def _hear_if_stray(state: Tournament, fact: Fact) -> Tournament:
    return hear_stray(state, fact) if isinstance(fact, GameFact) else state


def _hear(places: dict[str | None, int], state: Tournament, fact: Fact) -> Tournament:
    if isinstance(fact, TablesFact):
        own = tuple(it for it in fact.matches if state.is_season and owner_of(it) == state.id)
        is_known = (fact.online, own) == (state.online, state.on_tables)
        return state if is_known else replace(state, online=fact.online, on_tables=own)
    if isinstance(fact, GameFact):
        place = places.get(fact.match_id or fact.game_id)
        return state if place is None else hear_game(state, state.matches[place], fact)
    old = next((it for it in state.inspections if it.inspection_id == fact.inspection_id), None)
    known = old and same_journal(old.journal_id, fact.journal_id) and old.seq >= fact.seq
    if known or fact.inspection_id in state.old_inspections:
        return state
    if old and old.status == fact.status == "open":  # A table that restarts says so again, and that is no later.
        return replace(state, inspections=tuple(fact if it is old else it for it in state.inspections))
    return replace(state, inspections=(*(it for it in state.inspections if it is not old), fact))


def subject(fact: Fact) -> str:
    """What a fact is about. A later fact on the same subject replaces it."""
    if isinstance(fact, TablesFact):
        return "tables"
    return f"game {fact.game_id}" if isinstance(fact, GameFact) else f"inspection {fact.inspection_id}"

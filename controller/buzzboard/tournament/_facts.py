"""What the tables say, and what it means for the tournament."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from buzzboard.sport import Side
from buzzboard.tournament._settle import settle
from buzzboard.tournament._state import How, Inspected, Match, Result, Tournament, same_journal


@dataclass(frozen=True, slots=True)
class GameFact:
    match_id: str
    table: str
    game_id: str
    revision: int
    teams: tuple[str, str]
    scores: tuple[int, int]
    winner: Side | None
    journal_id: str | None = None


@dataclass(frozen=True, slots=True)
class TablesFact:
    online: tuple[str, ...]


Fact = GameFact | Inspected | TablesFact


def hear(state: Tournament, facts: Iterable[Fact]) -> tuple[Tournament, list[Fact]]:
    """Gives the facts that were news as well. If there is none, the state is the very same."""
    facts = list(facts)
    places = {state.match_id(match): place for place, match in enumerate(state.matches)}
    news: set[int] = set()
    while True:  # A result can fill the match that another of these facts is about.
        heard = state
        for number, fact in enumerate(facts):
            if (after := _hear(heard, fact, places)) is not heard:
                heard = after
                news.add(number)
        if heard is state or (heard := settle(heard)) == state:
            return state, [facts[number] for number in sorted(news)]
        state = heard


def _hear(state: Tournament, fact: Fact, places: dict[str, int]) -> Tournament:
    if isinstance(fact, TablesFact):
        return state if fact.online == state.online else replace(state, online=fact.online)
    if isinstance(fact, GameFact):
        return _hear_game(state, state.matches[places[fact.match_id]], fact) if fact.match_id in places else state
    old = next((it for it in state.inspections if it.inspection_id == fact.inspection_id), None)
    known = old and same_journal(old.journal_id, fact.journal_id) and old.seq >= fact.seq
    if known or fact.inspection_id in state.old_inspections:
        return state
    if old and old.status == fact.status == "open":  # A table that restarts says so again, and that is no later.
        return replace(state, inspections=tuple(fact if it is old else it for it in state.inspections))
    return replace(state, inspections=(*(it for it in state.inspections if it is not old), fact))


def _hear_game(state: Tournament, match: Match, fact: GameFact) -> Tournament:
    """A game that comes from another journal, after a restore, is as good as another game of the same match."""
    same_game = fact.game_id == match.game_id and same_journal(fact.journal_id, match.journal_id)
    result = Result(fact.winner, How.PLAYED, *fact.scores) if fact.winner else None
    if fact.game_id == match.game_id and not same_game and result and result == match.result:
        # The restored table has the same final, so its word on that game counts from now on.
        return state.with_match(replace(match, journal_id=fact.journal_id, revision=fact.revision))
    if match.teams != fact.teams:
        if match.begun or not match.sources or not set(fact.teams) <= set(state.seeds):
            return _disputed(state, match, fact)
        # The game began out of our hearing, before an earlier result changed. `settle` puts it in question.
        match = replace(match, home=fact.teams[0], away=fact.teams[1], result=None)
    if same_game and fact.revision <= match.revision:
        # A final from before the last that we heard of comes from a table that has gone back without knowing it.
        return state if fact.revision == match.revision or result == match.result else _disputed(state, match, fact)
    if same_game and result is None and match.result is None:
        return state
    if match.result and not (same_game and match.result.how is How.PLAYED):
        agrees = result and replace(result, how=match.result.how) == match.result
        return state if agrees else _disputed(state, match, fact)
    if result is None and match.game_id and not same_game:
        return state
    match = replace(match, table=fact.table, game_id=fact.game_id, journal_id=fact.journal_id)
    revision = fact.revision if result or match.result else 0
    return state.with_match(replace(match, revision=revision, result=result))


def _disputed(state: Tournament, match: Match, fact: GameFact) -> Tournament:
    """The desk's word, or the first final, stands. A final that differs is shown to the desk."""
    report = f"{fact.table} reports {fact.teams[0]} {fact.scores[0]}, {fact.teams[1]} {fact.scores[1]}"
    if fact.winner is None or match.dispute or report in match.dismissed:
        return state
    return state.with_match(replace(match, dispute=report))


def subject(fact: Fact) -> str:
    """What a fact is about. A later fact on the same subject replaces it."""
    if isinstance(fact, TablesFact):
        return "tables"
    return f"game {fact.game_id}" if isinstance(fact, GameFact) else f"inspection {fact.inspection_id}"

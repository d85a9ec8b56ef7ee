"""What the tables say, and what it means for the tournament."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from buzzboard.sport._commands import Side
from buzzboard.tournament._settle import settle
from buzzboard.tournament._state import How, Inspected, Match, Result, Tournament


@dataclass(frozen=True, slots=True)
class GameFact:
    match_id: str
    table: str
    game_id: str
    revision: int
    teams: tuple[str, str]
    scores: tuple[int, int]
    winner: Side | None


@dataclass(frozen=True, slots=True)
class TablesFact:
    online: tuple[str, ...]


Fact = GameFact | Inspected | TablesFact


def hear(state: Tournament, facts: Iterable[Fact]) -> Tournament:
    """Gives the very same state if nothing is news."""
    facts = list(facts)
    while True:  # A result can fill the match that another of these facts is about.
        heard = state
        for fact in facts:
            heard = _hear(heard, fact)
        if heard is state or (heard := settle(heard)) == state:
            return state
        state = heard


def _hear(state: Tournament, fact: Fact) -> Tournament:
    if isinstance(fact, TablesFact):
        return state if fact.online == state.online else replace(state, online=fact.online)
    if isinstance(fact, GameFact):
        return _hear_game(state, fact)
    known = any(it.inspection_id == fact.inspection_id and it.seq >= fact.seq for it in state.inspections)
    if known or fact.inspection_id in state.old_inspections:
        return state
    others = (it for it in state.inspections if it.inspection_id != fact.inspection_id)
    return replace(state, inspections=(*others, fact))


def _hear_game(state: Tournament, fact: GameFact) -> Tournament:
    match = next((match for match in state.matches if state.match_id(match) == fact.match_id), None)
    if match is None:
        return state
    same_game = fact.game_id == match.game_id
    result = Result(fact.winner, How.PLAYED, *fact.scores) if fact.winner else None
    if match.teams != fact.teams:
        if match.begun or not match.sources or not set(fact.teams) <= set(state.seeds):
            return _disputed(state, match, fact)
        # The game began out of our hearing, before an earlier result changed. `settle` puts it in question.
        match = replace(match, home=fact.teams[0], away=fact.teams[1], result=None)
    if same_game and (fact.revision <= match.revision or (result is None and match.result is None)):
        return state
    if match.result and not (same_game and match.result.how is How.PLAYED):
        agrees = result and replace(result, how=match.result.how) == match.result
        return state if agrees else _disputed(state, match, fact)
    if result is None and match.game_id and not same_game:
        return state
    return state.with_match(
        replace(match, table=fact.table, game_id=fact.game_id, revision=fact.revision, result=result)
    )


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

"""What the tables say, and what it means for the tournament."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from buzzboard.base import Refusal
from buzzboard.league.rules._settle import settle, with_offers_of
from buzzboard.league.rules._state import (
    How,
    Inspected,
    Match,
    Report,
    Result,
    Stage,
    Tournament,
    owner_of,
    same_journal,
)
from buzzboard.sports import Side

NO_MATCH = ""


@dataclass(frozen=True, slots=True)
class GameFact:
    match_id: str
    """`NO_MATCH` if the game was not started from an offer."""
    table: str
    game_id: str
    revision: int
    teams: tuple[str, str]
    scores: tuple[int, int]
    winner: Side | None
    journal_id: str | None = None
    tied: bool = False
    """It is a final with no winner."""

    @property
    def result(self) -> Result | None:
        return Result(self.winner, How.PLAYED, *self.scores) if self.winner or self.tied else None


def hear_game(state: Tournament, match: Match, fact: GameFact) -> Tournament:
    """A game that comes from another journal, after a restore, is as good as another game of the same match."""
    fact = _as_entered(state, match, fact)
    if fact.tied and match.stage is Stage.BRACKET:
        return _tied_in_the_bracket(state, match, fact)
    result = fact.result
    same_game = fact.game_id == match.game_id and same_journal(fact.journal_id, match.journal_id)
    if fact.game_id == match.game_id and not same_game and result and result == match.result:
        # The restored table has the same final, so its word on that game counts from now on.
        return state.with_match(replace(match, journal_id=fact.journal_id, revision=fact.revision))
    if fact.match_id == NO_MATCH and not (same_game and match.teams == fact.teams):
        return _reported(state, match, fact)
    if match.teams != fact.teams:
        if match.begun or not match.sources or not set(fact.teams) <= set(state.seeds):
            return _reported(state, match, fact)
        # The game began out of our hearing, before an earlier result changed. `settle` puts it in question.
        match = match.between(*fact.teams)
    if same_game and fact.revision <= match.revision:
        # A final from before the last that we heard of comes from a table that has gone back without knowing it.
        is_known = fact.revision == match.revision or result in (None, match.result)
        return state if is_known else _reported(state, match, fact)
    if same_game and result is None and match.result is None:
        takes_back_a_tie = any(it.game_id == fact.game_id and it.text for it in match.reports)
        return _reported(state, match, fact) if takes_back_a_tie else state
    if match.result and not (same_game and match.result.how is How.PLAYED):
        return _reported(state, match, fact)
    if result is None and match.game_id and not same_game:
        return _reported(state, match, fact)
    reports = tuple(report for report in match.reports if report.game_id != fact.game_id)
    match = replace(match, table=fact.table, game_id=fact.game_id, journal_id=fact.journal_id, reports=reports)
    revision = fact.revision if result or match.result else 0
    return state.with_match(replace(match, revision=revision, result=result))


def _tied_in_the_bracket(state: Tournament, match: Match, fact: GameFact) -> Tournament:
    """It was played under other rules than were offered. The match is still to be won, and the desk is told."""
    is_reported = any(
        it.is_of(fact.game_id, fact.journal_id, None) and it.revision >= fact.revision for it in match.reports
    )
    if is_reported or (fact.game_id == match.game_id and fact.revision < match.revision):
        return state
    state = hear_game(state, match, replace(fact, tied=False))
    match = next(it for it in state.matches if it.key == match.key)
    tie = report_text(fact.table, fact.teams, Result(None, How.PLAYED, *fact.scores))
    report = Report(
        f"{tie}, but this game needs a winner", None, fact.table, fact.game_id, fact.journal_id, fact.revision
    )
    others = (it for it in match.reports if it.game_id != fact.game_id)
    return state.with_match(replace(match, reports=(*others, report)))


def hear_stray(state: Tournament, fact: GameFact) -> Tournament:
    """A final with no match id is put to its teams' open match. Tables come back from an outage in any order, so in a
    bracket it waits for one. Before that, with no open match, it is a friendly for good.

    In a season nearly any two teams have an open match, and any of those can be picked. So there it is a friendly,
    unless the desk asks for it among the `friendlies`.
    """
    if fact.match_id != NO_MATCH or fact.result is None or state.is_season:
        return state
    is_judged = fact.game_id in state.strays
    misplaced = next((it for it in state.matches if _was_played_without(it, fact)), None) if is_judged else None
    if is_judged and not misplaced:
        return state
    teams = set(map(state.entered_as, fact.teams))
    match = next((it for it in state.matches if not it.result and len(teams) == 2 and set(it.teams) == teams), None)
    if match is None and state.stage is Stage.BRACKET:
        return state
    if not misplaced:
        state = replace(state, strays=(*state.strays, fact.game_id))
    elif match:
        reports = tuple(report for report in misplaced.reports if report.game_id != fact.game_id)
        state = state.with_match(replace(misplaced, reports=reports))
    return hear_game(state, match, fact) if match else state


def friendlies(state: Tournament, match: Match, games: Iterable[GameFact]) -> list[Report]:
    """The finals with no match id that could be this match of a season. The last to be heard comes first."""
    if not state.is_season or match.final or state.is_under_way(match):
        return []
    counted = {it.game_id for it in state.matches}
    strays = (_as_entered(state, match, it) for it in games if it.match_id == NO_MATCH and it.game_id not in counted)
    return [
        _report(match, it)
        for it in reversed(list(strays))
        if it.teams == match.teams and (it.winner or (it.tied and match.stage is Stage.SEEDING))
    ]


def _was_played_without(match: Match, fact: GameFact) -> bool:
    """The final was put to this match, whose own game has been heard of since. It may be these teams' next."""
    is_played = match.result is not None and match.result.how is How.PLAYED and match.game_id != fact.game_id
    return is_played and any(it.game_id == fact.game_id and it.text not in match.dismissed for it in match.reports)


def _as_entered(state: Tournament, match: Match, fact: GameFact) -> GameFact:
    """With the desk's names for the teams, and the match's own idea of who is at home."""
    if fact.teams == match.teams:
        return fact
    home, away = map(state.entered_as, fact.teams)
    if (away, home) != match.teams:
        return replace(fact, teams=(home, away))
    return replace(fact, teams=(away, home), scores=fact.scores[::-1], winner=fact.winner and fact.winner.other)


def _reported(state: Tournament, match: Match, fact: GameFact) -> Tournament:
    """Keeps only the latest word on each game, so a report goes when its table corrects it or takes it back."""
    new = _report(match, fact)
    old = next((it for it in match.reports if it.is_of(fact.game_id, fact.journal_id, new.text)), None)
    if old.revision >= fact.revision if old else fact.result is None:
        return state
    return state.with_match(replace(match, reports=(*(it for it in match.reports if it is not old), new)))


def _report(match: Match, fact: GameFact) -> Report:
    text = report_text(fact.table, fact.teams, fact.result) if fact.result else None
    result = fact.result if fact.teams == match.teams else None
    return Report(text, result, fact.table, fact.game_id, fact.journal_id, fact.revision)


def report_text(table: str | None, teams: tuple[str, ...], result: Result) -> str:
    """Never reword this. A match stores it to know which reports the desk has dismissed."""
    text = f"{table} reports {teams[0]} {result.home_score}, {teams[1]} {result.away_score}"
    if result.home_score != result.away_score:
        return text
    if result.winner is None:
        return f"{text}, a tie"
    return f"{text}, won by {teams[0] if result.winner is Side.HOME else teams[1]}"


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

"""The tournament as a record. The desk's commands are its moves, and what the tables say is heard."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from typing_extensions import TypedDict

from buzzboard.base import Json, Refusal, WrongShape, read_as, to_json, validate_tagged
from buzzboard.inspection.rules import comparable_limits
from buzzboard.league.rules import (
    COMMANDS,
    STORED,
    ChooseRules,
    DeskCommand,
    Fact,
    GameFact,
    NewTournament,
    Outline,
    RedoDesk,
    ReopenTournament,
    Tournament,
    UndoDesk,
    applied_game_stamps,
    apply_facts,
    assignments,
    begin,
    decide,
    fact_key,
    outline,
    reapply_facts,
    reopened,
    view,
    with_rules,
)
from buzzboard.rulesets.catalog import Rulesets
from buzzboard.rulesets.ruleset import match_rules
from buzzboard.sports import Effect
from buzzboard.store.journal import Damaged
from buzzboard.store.records import (
    CreateRecord,
    Move,
    Plan,
    Record,
    Recorder,
    RecordType,
    RedoMove,
    ReopenRecord,
    Saved,
    UndoMove,
    UpdateRecord,
)

TOURNAMENT = "tournament"
NOT_KEPT = "No season or tournament that is kept here has that id."
OpenTournament = Record[Tournament] | None


@dataclass(frozen=True, slots=True)
class Hearing:
    """What the history keeps of a move that was heard: only the facts that were news."""

    facts: list[Fact]


def keep_latest(latest: dict[str, Fact], facts: Iterable[Fact]) -> dict[str, Fact]:
    """By subject, in the order of hearing, which decides between two tables' inspections. A repeat keeps its place."""
    for fact in facts:
        if latest.get(about := fact_key(fact)) != fact:
            latest.pop(about, None)
            latest[about] = fact
    return latest


def _heard(state: Tournament, facts: Iterable[Fact]) -> Move[Tournament]:
    after, news = apply_facts(state, facts)
    return Move(after, "", effect=Effect.EXTERNAL, command=to_json(Hearing(news)))


def _reopening(last: Tournament | None, state: Tournament) -> Move[Tournament]:
    """It is no step in the record's own history, so an undo passes over it."""
    return Move(reopened(state, last), "", effect=Effect.EXTERNAL, command=to_json(Hearing([])))


def _reapply_facts(other: Tournament, now: Tournament, hearings: list[Json]) -> Move[Tournament]:
    try:
        facts = [fact for hearing in hearings for fact in read_as(Hearing, hearing, growing=True).facts]
    except WrongShape:
        raise Damaged from None
    latest = list(keep_latest({}, facts).values())
    return Move(reapply_facts(other, now, latest), "", effect=Effect.EXTERNAL, command=to_json(Hearing(latest)))


class Summary(TypedDict):
    outline: Outline
    games: dict[str, str]
    """As `applied_game_stamps` gives them."""


TOURNAMENT_RECORD = RecordType(
    TOURNAMENT,
    TOURNAMENT,
    STORED,
    title=lambda state: f"The {state.format} {state.name}",
    summarize=lambda record: Summary(outline=outline(record.state), games=applied_game_stamps(record.state)),
    summary_types=(Summary,),
    exercise=lambda state: (view(state), assignments(state)),
    reapply_facts=_reapply_facts,
)


def _shuffled(names: Sequence[str]) -> Sequence[str]:
    return secrets.SystemRandom().sample(names, len(names))


@dataclass(frozen=True, slots=True)
class TournamentPlanner:
    rulesets: Rulesets
    strays: Callable[[], Iterable[GameFact]] = tuple
    """Gives the finals with no match id."""
    noun = TOURNAMENT
    stale_message = "The desk has moved on since this was entered, perhaps on another device."

    def complete(self, request: Json, current: OpenTournament) -> Json:
        return request

    def parse(self, request: Json, current: OpenTournament) -> DeskCommand:
        return validate_tagged(COMMANDS, request)

    def plan(self, command: DeskCommand, request: Json, current: OpenTournament) -> Plan[Tournament]:
        if isinstance(command, NewTournament):
            rules, limits = self._rules_and_limits(command.ruleset)
            state = begin(command, secrets.token_hex(4), rules, limits, current.state if current else None)
            return CreateRecord(TOURNAMENT_RECORD, state.id, Move(state, ""))
        if isinstance(command, ReopenTournament):
            change = partial(_reopening, current.state if current else None)
            return ReopenRecord(command.tournament_id, change=change, if_absent=Refusal("no_such_tournament", NOT_KEPT))
        if current is None:
            raise Refusal("no_tournament", "There is no tournament yet: start one first.")
        if isinstance(command, UndoDesk):
            return UndoMove()
        if isinstance(command, RedoDesk):
            return RedoMove()
        if isinstance(command, ChooseRules):
            return UpdateRecord(Move(*with_rules(current.state, *self._rules_and_limits(command.ruleset))))
        return UpdateRecord(Move(*decide(current.state, command, _shuffled, self.strays())))

    def _rules_and_limits(self, name: str | None) -> tuple[Json, Json]:
        ruleset = self.rulesets.choose(name)
        return match_rules(ruleset), comparable_limits(ruleset.inspection)


def record_facts(recorder: Recorder[Tournament, DeskCommand], facts: Sequence[Fact]) -> Saved[Tournament]:
    """Nothing is written unless something is news."""
    if (current := recorder.current) and (move := _heard(current.state, facts)).state is not current.state:
        return recorder.execute(UpdateRecord(move))
    return Saved(current)

"""Every season and tournament that is kept, open or not. This belongs to the journal's thread."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import cast

from buzzboard.base import Json, NotFound, Unavailable
from buzzboard.league.rules import (
    NO_MATCH,
    Fact,
    GameFact,
    Outline,
    Tournament,
    applied_game_stamps,
    game_stamp,
    tournament_id_of,
)
from buzzboard.league.storage import NOT_KEPT, TOURNAMENT, Summary, TournamentPlanner, record_facts
from buzzboard.store.records import JournalHistory, Record, Recorder, Saved

ALL = -1
AT_HAND = 4
"""How many of those that are not open stay loaded."""


class ListedTournament(Outline):
    started: str
    open: bool


class Archive:
    def __init__(self, history: JournalHistory, planner: TournamentPlanner) -> None:
        self.changes = 0
        """Rises whenever one that is not open hears news."""
        self._history = history
        self._planner = planner
        self._recorder = Recorder(planner, history)
        self._at_hand: dict[str, Record[Tournament]] = {}
        self._games: dict[str, dict[str, str]] | None = None
        """The games that each knows of, by its id, for those that are not open. None until it is needed."""

    @property
    def _open_id(self) -> str | None:
        return self._recorder.current.id if self._recorder.current else None

    def load(self) -> Saved[Tournament]:
        return self._recorder.load()

    def listed(self) -> list[ListedTournament]:
        """The latest to begin comes first. No state is loaded."""
        listed = [
            cast(ListedTournament, {**outline, "started": summary.started, "open": outline["id"] == self._open_id})
            for summary in self._history.summaries(TOURNAMENT, ALL)
            if (outline := summary.value["outline"])
        ]
        return sorted(listed, key=lambda it: it["started"], reverse=True)

    def record(self, tournament_id: str) -> Record[Tournament]:
        if (current := self._recorder.current) and current.id == tournament_id:
            return current
        record = self._at_hand.pop(tournament_id, None) or self._history.record(TOURNAMENT, tournament_id)
        if record is None:
            raise NotFound(NOT_KEPT)
        self._at_hand[tournament_id] = record
        if len(self._at_hand) > AT_HAND:
            del self._at_hand[next(iter(self._at_hand))]
        return record

    def submit(self, request: Json) -> Saved[Tournament]:
        was_open = self._open_id
        saved = self._recorder.submit(request)
        if self._open_id != was_open:
            self._at_hand, self._games = {}, None
        return saved

    def hear(self, facts: Sequence[Fact], news: Sequence[Fact]) -> Saved[Tournament]:
        """The open one hears all the `facts`. Each of the others hears the `news` of its own games."""
        for tournament_id, own in self._by_owner(news).items():
            self._hear_aside(tournament_id, own)
        return record_facts(self._recorder, facts)

    def _hear_aside(self, tournament_id: str, facts: Sequence[Fact]) -> None:
        aside = Recorder(self._planner, self._history)
        try:
            aside.current = before = self.record(tournament_id)  # So it is changed without being opened.
        except Unavailable as error:  # One that is damaged must not hold up the results of the others.
            self._history.warn(f"A result is for a season or tournament that cannot be opened. {error.message}")
            return
        if (after := record_facts(aside, facts).record) and after is not before:
            self._at_hand[tournament_id] = after
            self._games_of_others()[tournament_id] = applied_game_stamps(after.state)
            self.changes += 1

    def _by_owner(self, facts: Iterable[Fact]) -> dict[str, list[Fact]]:
        """Tables repeat their finals whenever they start. The summaries tell which are known, so nothing is loaded."""
        games = [it for it in facts if isinstance(it, GameFact) and tournament_id_of(it.match_id) != self._open_id]
        found: defaultdict[str, list[Fact]] = defaultdict(list)
        for tournament_id, known in self._games_of_others().items() if games else ():
            for fact in games:
                stamp = known.get(fact.game_id)
                is_its_own = stamp if fact.match_id == NO_MATCH else tournament_id_of(fact.match_id) == tournament_id
                if is_its_own and stamp != game_stamp(fact.journal_id, fact.revision):
                    found[tournament_id].append(fact)
        return found

    def _games_of_others(self) -> dict[str, dict[str, str]]:
        if self._games is None:
            summaries: list[Summary] = [it.value for it in self._history.summaries(TOURNAMENT, ALL)]
            self._games = {it["outline"]["id"]: it["games"] for it in summaries if it["outline"]["id"] != self._open_id}
        return self._games

"""Every season and tournament that is kept, open or not. This belongs to the journal's thread."""

from collections import defaultdict
from collections.abc import Iterable
from typing import cast

from buzzboard.arena._tournament_records import TOURNAMENT, Summary, TournamentPlanner, heard_move
from buzzboard.common import Json, NotFound, Unavailable
from buzzboard.records import Advance, JournalHistory, Record, Recorder, Saved
from buzzboard.tournament import NO_MATCH, Fact, GameFact, Outline, Tournament, game_stamp, owner_of

ALL = -1
AT_HAND = 4
"""How many of those that are not open stay loaded."""


class ListedTournament(Outline):
    started: str
    open: bool


class Shelf:
    def __init__(self, history: JournalHistory, planner: TournamentPlanner) -> None:
        self._history = history
        self._planner = planner
        self.recorder = Recorder(planner, history)
        """Holds the open one."""
        self._at_hand: dict[str, Record[Tournament]] = {}

    @property
    def _open_id(self) -> str | None:
        return self.recorder.current.id if self.recorder.current else None

    def listed(self) -> list[ListedTournament]:
        """The latest to begin comes first. No state is loaded."""
        listed = [
            cast(ListedTournament, {**outline, "started": summary.started, "open": outline["id"] == self._open_id})
            for summary in self._history.summaries(TOURNAMENT, ALL)
            if (outline := summary.value["outline"])
        ]
        return sorted(listed, key=lambda it: it["started"], reverse=True)

    def record(self, tournament_id: str) -> Record[Tournament]:
        if (current := self.recorder.current) and current.id == tournament_id:
            return current
        record = self._at_hand.pop(tournament_id, None) or self._history.record(TOURNAMENT, tournament_id)
        if record is None:
            raise NotFound("No season or tournament that is kept here has that id.")
        self._at_hand[tournament_id] = record
        if len(self._at_hand) > AT_HAND:
            del self._at_hand[next(iter(self._at_hand))]
        return record

    def submit(self, request: Json) -> Saved[Tournament]:
        """The open one changes without the shelf, so no copy of it may stay here."""
        saved = self.recorder.submit(request)
        self._at_hand.pop(self._open_id or "", None)
        return saved

    def hear(self, facts: Iterable[Fact]) -> list[str]:
        """Gives each that is not open the word on its own games. The answer is the ids of those that have changed."""
        changed = []
        for tournament_id, news in self._news_by_owner(facts).items():
            try:
                record = self.record(tournament_id)
            except Unavailable as error:  # One that is damaged must not hold up the results of the others.
                self._history.warn(f"A result is for a season or tournament that cannot be opened. {error.message}")
                continue
            if (move := heard_move(record.state, news)).state is not record.state:
                aside = Recorder(self._planner, self._history)
                aside.current = record  # So it is changed without being opened.
                self._at_hand[tournament_id] = aside.carry_out(Advance(move)).record or record
                changed.append(tournament_id)
        return changed

    def _news_by_owner(self, facts: Iterable[Fact]) -> dict[str, list[Fact]]:
        """Tables repeat their finals whenever they start. The summaries tell which are known, so nothing is loaded."""
        games = [it for it in facts if isinstance(it, GameFact) and owner_of(it.match_id) != self._open_id]
        news: defaultdict[str, list[Fact]] = defaultdict(list)
        for listed in self._history.summaries(TOURNAMENT, ALL) if games else ():
            summary: Summary = listed.value
            if (tournament_id := summary["outline"]["id"]) == self._open_id:
                continue
            for fact in games:
                known = summary["games"].get(fact.game_id)
                is_its_own = known if fact.match_id == NO_MATCH else owner_of(fact.match_id) == tournament_id
                if is_its_own and known != game_stamp(fact.journal_id, fact.revision):
                    news[tournament_id].append(fact)
        return news

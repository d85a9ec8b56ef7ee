"""Records each weight for the selected figure, and publishes the open inspection."""

import json
import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from typing_extensions import TypedDict

from buzzboard.base import BuzzboardError, Json, StoredType, Unavailable, name_key, to_json, write_json
from buzzboard.feed.address import MAX_RETAINED
from buzzboard.feed.topics import Feed
from buzzboard.inspection.rules import Inspection, InspectionStatus, InspectionView, Weighed, view, weigh
from buzzboard.inspection.storage import (
    INSPECTION,
    InspectionPlanner,
    SavedInspection,
    TournamentRules,
    plan_reweigh,
    saved_result,
)
from buzzboard.rulesets.inspection_limits import InspectionRules
from buzzboard.rulesets.ruleset import Rulesets
from buzzboard.scale.measurement import Measurement
from buzzboard.store.journal import Commit, NoteType
from buzzboard.store.records import JournalHistory, Record, Recorder, RecordStore, Saved, UpdateRecord

log = logging.getLogger(__name__)


class StationView(TypedDict):
    inspection: InspectionView | None
    passes: int
    fails: int
    ruleset: str
    """The ruleset for a new inspection, and for a figure that is weighed with no roster."""
    tournament: str | None
    """The tournament that asks for those rules, if any."""
    rulesets: list[str]
    """The rulesets that an `open` may name."""


@dataclass(frozen=True, slots=True)
class StoredRules:
    rules: TournamentRules | None


def _rules_from_text(old: Json) -> Json:
    running = json.loads(old["text"])["running"]
    return {"rules": running and {"inspects": True} | running}


TOURNAMENT_NOTE = NoteType("tournament_on_", StoredType(StoredRules, [_rules_from_text]))


class Inspector:
    def __init__(self, rulesets: Rulesets, store: RecordStore, feed: Feed) -> None:
        self._planner = InspectionPlanner(rulesets)
        self._recorder = Recorder(self._planner, store.history)
        self.store = store
        self.feed = feed
        self._tally: Counter[str] = Counter()
        self.desk = ""
        """The name of the desk's broker. Rules are saved under it, so that one hall's never apply in another."""
        self._latest_by_team: dict[str, SavedInspection] = {}
        self._record: Record[Inspection] | None = None
        self._last_weighed: tuple[str, int] | None = None
        """The inspection id and figure id that the last weight went to. Used only on the journal's thread."""
        self.view = self._view(None)
        self.rules: InspectionRules = self._planner.rules
        """The rules by which a figure on the scale is judged."""
        self.on_limit: Callable[[Decimal], None] = lambda _: None
        """Called when the weight limit of `rules` may have changed."""
        rulesets.on_change.append(lambda: self._publish_state(Saved(self._record)))

    async def open(self) -> None:
        if note := await self.store.submit(partial(TOURNAMENT_NOTE.read, self.store.journal, self.desk)):
            self._planner.tournament = note.rules
        summaries = await self.store.query(JournalHistory.summaries_as, SavedInspection, INSPECTION, MAX_RETAINED)
        for summary in reversed(summaries):
            self._publish_result(summary.value)
        await self.store.submit(self._recorder.load, self._publish_state)

    async def command(self, request: Json) -> StationView:
        await self.store.submit(partial(self._recorder.submit, request), self._publish_state)
        return self.view

    def use_tournament_rules(self, rules: TournamentRules | None) -> None:
        """The rules are saved, so that they outlast a restart while the desk is out of reach."""
        rules = rules if rules and rules.inspects else None
        if rules != self._planner.tournament:
            self._planner.tournament = rules
            self.store.log(Commit(notes=TOURNAMENT_NOTE.encode(StoredRules(rules), self.desk)))

        def follow() -> Saved[Inspection]:
            current = self._recorder.current
            is_open = current and current.state.status is InspectionStatus.OPEN
            move = self._planner.under_tournament_rules(current.state) if current and is_open else None
            return self._recorder.execute(UpdateRecord(move)) if move else Saved(current)

        self._save(follow, lambda error: log.error("The open inspection keeps its rules: %s", error))

    def measured(self, measurement: Measurement) -> None:
        def save() -> Saved[Inspection]:
            current, self._last_weighed = self._recorder.current, None
            saved = self._recorder.execute(self._planner.weighing(measurement, current))
            if current and current.state.current is not None:
                self._last_weighed = current.id, current.state.slots[current.state.current].figure_id
            return saved

        def failed(error: BaseException) -> None:
            """Still log the weight, though it is not recorded for any figure."""
            self.store.log(Commit([to_json(weigh(self.rules, measurement))]))
            self._weighing_lost(error)

        self._save(save, failed)

    def grew_heavier(self, grams: Decimal) -> None:
        """The figure that was last weighed has since settled at a higher weight."""

        def save() -> Saved[Inspection]:
            if self._last_weighed:
                inspection_id, figure_id = self._last_weighed
                record = self.store.history.record(INSPECTION, inspection_id)
                if record and (plan := plan_reweigh(record, figure_id, grams)):
                    return self._recorder.execute(plan)
            return Saved(self._recorder.current)

        self._save(save, self._weighing_lost)

    def _weighing_lost(self, error: BaseException) -> None:
        log.error("A weighing was not saved: %s", error)
        cause = error.plain if isinstance(error, BuzzboardError) else "That weight could not be saved."
        self.feed.console.announce("weighing_lost", write_json({"message": f"Weigh it again. {cause}"}))

    def _save(self, work: Callable[[], Saved[Inspection]], failed: Callable[[BaseException], None]) -> None:
        """Submit a change that no request is waiting for. Any error goes to `failed`."""
        try:
            saving = self.store.submit(work, self._publish_state)
        except Unavailable as error:
            failed(error)
        else:
            saving.add_done_callback(lambda done: failed(fault) if (fault := done.exception()) else None)

    def _publish_state(self, saved: Saved[Inspection]) -> None:
        self._record = record = saved.record
        for event in saved.events:
            if isinstance(event, Weighed):
                self._tally[event.verdict] += 1
            elif record and event.type != "inspection_changed":
                self._publish_result(saved_result(record))
        self.view = self._view(view(record.id, record.revision, record.state) if record else None)
        self.feed.console.post("inspection", partial(write_json, self.view), quick=True)
        if (rules := self._planner.rules_at_station(record)) != self.rules:
            self.rules = rules
            self.on_limit(rules.max_grams)

    def _publish_result(self, result: SavedInspection) -> None:
        """A team's latest inspection supersedes its former one."""
        team = name_key(result["team"])
        previous, self._latest_by_team[team] = self._latest_by_team.get(team), result
        if previous and previous["inspection_id"] != result["inspection_id"]:
            self.feed.retain_recent("inspections", previous["inspection_id"], {**previous, "superseded": True})
        self.feed.retain_recent("inspections", result["inspection_id"], {**result, "superseded": False})

    def _view(self, inspection: InspectionView | None) -> StationView:
        tournament = self._planner.tournament
        return {
            "inspection": inspection,
            "passes": self._tally["pass"],
            "fails": self._tally["fail"],
            "ruleset": self._planner.ruleset_name,
            "tournament": tournament.name if tournament else None,
            "rulesets": [tournament.ruleset] if tournament else self._planner.rulesets.names,
        }

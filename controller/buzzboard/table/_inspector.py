"""Gives each weighing to the figure that is up, and shows the inspection that is open."""

import logging
from collections import Counter
from functools import partial

from typing_extensions import TypedDict

from buzzboard.common import BuzzboardError, Json, Unavailable, plain, read_as, write_json
from buzzboard.inspection import Inspection, InspectionView, Measurement, Weighed, view, weigh
from buzzboard.journal import Commit, Store
from buzzboard.mqtt import MAX_RETAINED
from buzzboard.records import JournalHistory, Recorder, Saved
from buzzboard.rulesets import Ruleset
from buzzboard.table._feed import Feed
from buzzboard.table._inspection_records import INSPECTION, InspectionPlanner, SavedInspection, saved_result

log = logging.getLogger(__name__)


class StationView(TypedDict):
    inspection: InspectionView | None
    passes: int
    fails: int


class Inspector:
    def __init__(self, ruleset: Ruleset, store: Store, history: JournalHistory, feed: Feed) -> None:
        self._planner = InspectionPlanner(ruleset)
        self._recorder = Recorder(self._planner, history)
        self._store = store
        self._history = history
        self._feed = feed
        self._tally: Counter[str] = Counter()
        self.view = StationView(inspection=None, passes=0, fails=0)

    async def open(self) -> None:
        for summary in reversed(await self._store.submit(partial(self._history.summaries, INSPECTION, MAX_RETAINED))):
            self._feed.inspection(read_as(SavedInspection, summary.value))
        await self._store.submit(self._recorder.load, self._show)

    async def command(self, request: Json) -> StationView:
        await self._store.submit(partial(self._recorder.submit, request), self._show)
        return self.view

    def measured(self, measurement: Measurement) -> None:
        def save() -> Saved[Inspection]:
            return self._recorder.carry_out(self._planner.weighing(measurement, self._recorder.current))

        def failed(error: BaseException | None) -> None:
            """The weighing is kept, but for no figure, so the inspector must hear of it."""
            if error:
                log.error("A weighing was not saved: %s", error)
                self._store.log(Commit([plain(weigh(self._planner.ruleset.inspection, measurement))]))
                cause = error.plain if isinstance(error, BuzzboardError) else "That weight could not be saved."
                self._feed.console.announce("weighing_lost", write_json({"message": f"Weigh it again. {cause}"}))

        try:
            self._store.submit(save, self._show).add_done_callback(lambda done: failed(done.exception()))
        except Unavailable as error:
            failed(error)

    def _show(self, saved: Saved[Inspection]) -> None:
        record = saved.record
        for event in saved.events:
            if isinstance(event, Weighed):
                self._tally[event.verdict] += 1
            elif record and event.type != "inspection_changed":
                self._feed.inspection(saved_result(record))
        shown = view(record.id, record.revision, record.state) if record else None
        self.view = {"inspection": shown, "passes": self._tally["pass"], "fails": self._tally["fail"]}
        self._feed.console.post("inspection", partial(write_json, self.view))

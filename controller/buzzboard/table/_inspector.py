"""Gives each weighing to the figure that is up, and keeps inspections in the journal."""

import json
import logging
import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from buzzboard.common._errors import NotFound, Refusal, Unavailable
from buzzboard.common._messages import Json, adapter, plain, validate_tagged, write_json
from buzzboard.common._names import name_key
from buzzboard.inspection import _inspection, _view
from buzzboard.inspection._commands import COMMANDS, Add, Edit, Finish, Open, Pick, Resume, Tick, TypeWeight
from buzzboard.inspection._inspection import Inspection, InspectionStatus, Outcome
from buzzboard.inspection._weighing import Measurement, Source, Weighed, weigh
from buzzboard.journal._journal import Change, Draft, Journal, Opening
from buzzboard.journal._store import Store
from buzzboard.mqtt._address import MAX_RETAINED
from buzzboard.rulesets._ruleset import Ruleset
from buzzboard.sport._protocol import Event
from buzzboard.table._feed import Feed

log = logging.getLogger(__name__)

SHELF = "inspection"


@dataclass(frozen=True, slots=True)
class _Done:
    inspection_id: str
    state: Inspection | None
    event: Event | None = None
    result: Json | None = None


def stored(journal: Journal, inspection_id: str) -> tuple[Inspection, str]:
    """An inspection, and when it began."""
    record = journal.record(SHELF, inspection_id)
    if record is None:
        raise NotFound("This table has no inspection with that id.")
    return adapter(Inspection).validate_json(journal.entry(record.last_entry).state), record.started


def listing(journal: Journal) -> list[Json]:
    return [json.loads(record.summary) | {"started": record.started} for record in journal.records(SHELF, MAX_RETAINED)]


def with_rosters(journal: Journal, new_game: Json) -> Json:
    """A team with no roster of its own gets that of the latest inspection under its name."""
    rosters = {name_key(result["team"]): result["roster"] for result in reversed(listing(journal))}
    teams = {side: new_game.get(side) for side in ("home", "away")}
    return new_game | {
        side: team | {"roster": roster}
        for side, team in teams.items()
        if isinstance(team, dict)
        and not team.get("roster")
        and (roster := rosters.get(name_key(str(team.get("name")))))
    }


class Inspector:
    def __init__(self, ruleset: Ruleset, store: Store, feed: Feed) -> None:
        self._ruleset = ruleset
        self._store = store
        self._feed = feed
        self._tally: Counter[str] = Counter()
        self._latest = _Done("", None)
        """Belongs to the journal's thread."""
        self.view: Json = {}

    async def open(self) -> None:
        def read(journal: Journal) -> list[Json]:
            results = [json.loads(record.summary) for record in journal.records(SHELF, MAX_RETAINED)]
            if results:
                self._latest = _Done(results[0]["inspection_id"], stored(journal, results[0]["inspection_id"])[0])
            return results

        for result in reversed(await self._store.submit(read)):
            self._feed.inspection(result)
        self._show(self._latest)

    async def command(self, request: Json) -> Json:
        await self._store.submit(partial(self._obey, request=request), self._show)
        return self.view

    def measured(self, measurement: Measurement) -> None:
        def failed(error: BaseException | None) -> None:
            """The weighing is kept, but for no figure, so the inspector must hear of it."""
            if error:
                log.error("A weighing was not saved: %s", error)
                self._store.log(Draft([plain(weigh(self._ruleset.inspection, measurement))]))
                self._feed.console.announce("weighing_lost", write_json({"message": f"Weigh it again. {error}"}))

        try:
            saving = self._store.submit(partial(self._weigh, measurement=measurement), self._show)
            saving.add_done_callback(lambda done: failed(done.exception()))
        except Unavailable as error:
            failed(error)

    def _obey(self, journal: Journal, request: Json) -> _Done:
        latest = self._latest
        if journal.is_resend(request):
            return _Done(latest.inspection_id, latest.state)
        command = validate_tagged(COMMANDS, request)
        if latest.state and command.if_revision not in (None, latest.state.revision):
            raise Refusal("stale_revision", "The inspection has moved on since this was entered.")
        commit: Callable[[str, Outcome], _Done] = partial(self._commit, journal, request)
        if isinstance(command, TypeWeight):
            return self._weigh(journal, Measurement(command.grams, Source.TYPED), request)
        if isinstance(command, Open):
            return commit(
                secrets.token_hex(6), _inspection.begin(command, self._ruleset.name, self._ruleset.inspection)
            )
        if isinstance(command, Resume):
            return commit(command.inspection_id, _inspection.resume(stored(journal, command.inspection_id)[0]))
        if latest.state is None or latest.state.status is not InspectionStatus.OPEN:
            raise Refusal("no_inspection", "No inspection is open.")
        assert isinstance(command, Pick | Edit | Add | Tick | Finish)
        return commit(latest.inspection_id, _inspection.decide(latest.state, command))

    def _weigh(self, journal: Journal, measurement: Measurement, request: Json | None = None) -> _Done:
        inspection_id, state = self._latest.inspection_id, self._latest.state
        if state and state.current is not None:
            return self._commit(journal, request, inspection_id, _inspection.record(state, state.current, measurement))
        weighed = weigh(self._ruleset.inspection, measurement)
        journal.append(Draft([plain(weighed)], request=request))
        return _Done(inspection_id, state, weighed)

    def _commit(self, journal: Journal, request: Json | None, inspection_id: str, outcome: Outcome) -> _Done:
        state, event = replace(outcome[0], revision=outcome[0].revision + 1), outcome[1]
        result = plain(_view.result(inspection_id, state)) | {"seq": journal.seq + 1}
        opening = None if journal.record(SHELF, inspection_id) else Opening(SHELF, SHELF, "{}")
        change = Change(
            inspection_id,
            state.revision,
            request or {},
            write_json(state),
            write_json(result),
            event.text,
            opening=opening,
        )
        journal.append(Draft([plain(event) | {"inspection_id": inspection_id}], change, request))
        self._latest = _Done(inspection_id, state, event, result)
        return self._latest

    def _show(self, done: _Done) -> None:
        if isinstance(done.event, Weighed):
            self._tally[done.event.verdict] += 1
        elif done.event and done.result and done.event.type != "inspection_changed":
            self._feed.inspection(done.result)
        inspection = done.state and _view.view(done.inspection_id, done.state)
        self.view = {"inspection": inspection, "passes": self._tally["pass"], "fails": self._tally["fail"]}
        self._feed.console.post("inspection", partial(write_json, self.view))

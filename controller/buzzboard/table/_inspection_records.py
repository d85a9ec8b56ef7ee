"""Inspections as records."""

import secrets
from dataclasses import dataclass

from buzzboard.common._errors import NotFound, Refusal
from buzzboard.common._messages import Json, plain, validate_tagged
from buzzboard.common._names import name_key
from buzzboard.common._stored import read_as
from buzzboard.inspection import _inspection
from buzzboard.inspection._commands import (
    COMMANDS,
    Add,
    Edit,
    Finish,
    InspectionCommand,
    Open,
    Pick,
    Resume,
    Tick,
    TypeWeight,
)
from buzzboard.inspection._inspection import Inspection, InspectionStatus, Outcome
from buzzboard.inspection._stored import STORED
from buzzboard.inspection._view import InspectionResult, result
from buzzboard.inspection._weighing import Measurement, Source, weigh
from buzzboard.mqtt._address import MAX_RETAINED
from buzzboard.records._journal_history import JournalHistory
from buzzboard.records._plans import Advance, Announce, Begin, Plan, TakeUp
from buzzboard.records._record import Kind, Move, Record
from buzzboard.rulesets._ruleset import Ruleset

INSPECTION = "inspection"
OpenInspection = Record[Inspection] | None


class SavedInspection(InspectionResult):
    seq: int


class ListedInspection(SavedInspection):
    started: str


def saved_result(record: Record[Inspection]) -> SavedInspection:
    return {**result(record.id, record.state), "seq": record.seq}


INSPECTION_KIND = Kind(
    INSPECTION, INSPECTION, STORED, lambda state: f"The inspection of {state.team}", saved_result, (SavedInspection,)
)


def _move(outcome: Outcome) -> Move[Inspection]:
    state, event = outcome
    return Move(state, event.text, [event])


@dataclass(frozen=True, slots=True)
class InspectionPlanner:
    ruleset: Ruleset
    noun = INSPECTION
    moved_on = "The inspection has moved on since this was entered."

    def complete(self, request: Json, current: OpenInspection) -> Json:
        return request

    def parse(self, request: Json, current: OpenInspection) -> InspectionCommand:
        return validate_tagged(COMMANDS, request)

    def plan(self, command: InspectionCommand, request: Json, current: OpenInspection) -> Plan[Inspection]:
        if isinstance(command, TypeWeight):
            return self.weighing(Measurement(command.grams, Source.TYPED), current)
        if isinstance(command, Open):
            begun = _inspection.begin(command, self.ruleset.name, self.ruleset.inspection)
            return Begin(INSPECTION_KIND, secrets.token_hex(6), _move(begun))
        if isinstance(command, Resume):
            return TakeUp(
                command.inspection_id, change=lambda state: _move(_inspection.resume(state)), if_absent=_not_found()
            )
        if current is None or current.state.status is not InspectionStatus.OPEN:
            raise Refusal("no_inspection", "No inspection is open.")
        assert isinstance(command, Pick | Edit | Add | Tick | Finish)
        return Advance(_move(_inspection.decide(current.state, command)))

    def weighing(self, measurement: Measurement, current: OpenInspection) -> Plan[Inspection]:
        """It goes to the figure that is up, if there is one."""
        if current and current.state.current is not None:
            return Advance(_move(_inspection.record(current.state, current.state.current, measurement)))
        return Announce([weigh(self.ruleset.inspection, measurement)])


def _not_found() -> NotFound:
    return NotFound("This table has no inspection with that id.")


def find_inspection(history: JournalHistory, inspection_id: str) -> tuple[Record[Inspection], str]:
    """An inspection, and when it began."""
    record = history.record(INSPECTION, inspection_id)
    if record is None:
        raise _not_found()
    return record, history.started(record)


def list_inspections(history: JournalHistory) -> list[ListedInspection]:
    """The latest first."""
    summaries = history.summaries(INSPECTION, MAX_RETAINED)
    return [{**read_as(SavedInspection, summary.value), "started": summary.started} for summary in summaries]


def with_rosters(history: JournalHistory, new_game: Json) -> Json:
    """A team with no roster of its own gets that of the latest inspection under its name."""
    rosters = {name_key(listed["team"]): listed["roster"] for listed in reversed(list_inspections(history))}
    completed = dict(new_game)
    for side in ("home", "away"):
        team = new_game.get(side)
        if (
            isinstance(team, dict)
            and not team.get("roster")
            and (roster := rosters.get(name_key(str(team.get("name")))))
        ):
            completed[side] = team | {"roster": plain(roster)}
    return completed

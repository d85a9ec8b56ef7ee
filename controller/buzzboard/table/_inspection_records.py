"""Inspections as records."""

import secrets
from dataclasses import dataclass

from buzzboard.common import Json, NotFound, Refusal, name_key, plain, read_as, validate_tagged
from buzzboard.inspection import (
    COMMANDS,
    STORED,
    Inspection,
    InspectionCommand,
    InspectionResult,
    InspectionStatus,
    Measurement,
    Open,
    Outcome,
    Resume,
    Source,
    TypeWeight,
    begin,
    decide,
    record_weight,
    result,
    resume,
    weigh,
)
from buzzboard.mqtt import MAX_RETAINED
from buzzboard.records import Advance, Announce, Begin, JournalHistory, Kind, Move, Plan, Record, TakeUp
from buzzboard.rulesets import Ruleset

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
            begun = begin(command, self.ruleset.name, self.ruleset.inspection)
            return Begin(INSPECTION_KIND, secrets.token_hex(6), _move(begun))
        if isinstance(command, Resume):
            return TakeUp(command.inspection_id, change=lambda state: _move(resume(state)), if_absent=_not_found())
        if current is None or current.state.status is not InspectionStatus.OPEN:
            raise Refusal("no_inspection", "No inspection is open.")
        return Advance(_move(decide(current.state, command)))

    def weighing(self, measurement: Measurement, current: OpenInspection) -> Plan[Inspection]:
        """It goes to the figure that is up, if there is one."""
        if current and current.state.current is not None:
            return Advance(_move(record_weight(current.state, current.state.current, measurement)))
        return Announce([weigh(self.ruleset.inspection, measurement)])


def _not_found() -> NotFound:
    return NotFound("This table has no inspection with that id.", plain="That inspection is not on this table.")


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

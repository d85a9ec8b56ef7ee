"""Inspections as records."""

import secrets
from dataclasses import dataclass
from decimal import Decimal

from buzzboard.base import Json, LenientModel, Malformed, Name, NotFound, Refusal, name_key, rules_called
from buzzboard.feed.address import MAX_RETAINED
from buzzboard.inspection.rules import (
    COMMANDS,
    STORED,
    Inspection,
    InspectionCommand,
    InspectionResult,
    InspectionStatus,
    Open,
    Outcome,
    Resume,
    SetAside,
    TypeWeight,
    WeighBy,
    begin,
    change_rules,
    decide,
    grew_heavier,
    record_weight,
    result,
    resume,
    set_aside,
    weigh,
)
from buzzboard.rulesets.inspection_limits import InspectionRules
from buzzboard.rulesets.ruleset import Ruleset, Rulesets
from buzzboard.scale.measurement import Measurement, Source
from buzzboard.store.records import (
    CloseRecord,
    CreateRecord,
    JournalHistory,
    LogEvents,
    Move,
    Plan,
    Record,
    RecordType,
    ReopenRecord,
    SimplePlanner,
    UpdateRecord,
)

INSPECTION = "inspection"
OpenInspection = Record[Inspection] | None


class TournamentRules(LenientModel):
    name: Name
    ruleset: Name
    limits: InspectionRules
    inspects: bool = True
    """False for a season with no inspection, in which the table uses its own limits."""


class SavedInspection(InspectionResult):
    seq: int


class ListedInspection(SavedInspection):
    started: str
    superseded: bool
    """True if the team has a later inspection."""
    earlier: list[str]
    """For a team's latest inspection, the ids of its earlier ones, the newest first."""


def saved_result(record: Record[Inspection]) -> SavedInspection:
    return {**result(record.id, record.state), "seq": record.seq}


INSPECTION_RECORD = RecordType(
    INSPECTION, INSPECTION, STORED, lambda state: f"The inspection of {state.team}", saved_result, (SavedInspection,)
)


def _move(outcome: Outcome) -> Move[Inspection]:
    state, event = outcome
    return Move(state, event.text, [event])


@dataclass(slots=True)
class InspectionPlanner(SimplePlanner[InspectionCommand]):
    rulesets: Rulesets
    tournament: TournamentRules | None = None
    """The running tournament, whose rules replace the table's own."""
    chosen: str | None = None
    """The ruleset that was chosen at the station, in place of the usual one."""
    noun = INSPECTION
    commands = COMMANDS
    stale_message = "The inspection has moved on since this was entered."

    @property
    def _own_ruleset(self) -> Ruleset:
        try:
            return self.rulesets.choose(self.chosen)
        except Malformed:  # The chosen ruleset was renamed or removed.
            return self.rulesets.default

    @property
    def ruleset_name(self) -> str:
        return tournament.ruleset if (tournament := self.tournament) else self._own_ruleset.name

    @property
    def rules(self) -> InspectionRules:
        return tournament.limits if (tournament := self.tournament) else self._own_ruleset.inspection

    def plan(self, command: InspectionCommand, request: Json, current: OpenInspection) -> Plan[Inspection]:
        if isinstance(command, TypeWeight):
            return self.weighing(Measurement(command.grams, Source.TYPED), current)
        if isinstance(command, WeighBy):
            name, _ = self._rules_named(command.ruleset)
            if not self.tournament:
                self.chosen = None if name == self.rulesets.default.name else name
            return LogEvents([])
        if isinstance(command, Open):
            opening = _move(begin(command, *self._rules_named(command.ruleset)))
            if current and current.state == opening.state:  # A second tap, perhaps on another device.
                return LogEvents([])
            return CreateRecord(INSPECTION_RECORD, secrets.token_hex(6), opening)
        if isinstance(command, Resume):
            return ReopenRecord(command.inspection_id, change=self._resumed, if_absent=_not_found())
        if current is None or current.state.status is not InspectionStatus.OPEN:
            raise Refusal("no_inspection", "No inspection is open.")
        if isinstance(command, SetAside):
            return CloseRecord([set_aside(current.id, current.state)])
        return UpdateRecord(_move(decide(current.state, command)))

    def _rules_named(self, name: str | None) -> tuple[str, InspectionRules]:
        if name is None or name == self.ruleset_name:
            return self.ruleset_name, self.rules
        if tournament := self.tournament:
            rules = rules_called(tournament.ruleset)
            raise Refusal("tournament_rules", f"While {tournament.name} is on, inspection goes by its {rules}.")
        ruleset = self.rulesets.choose(name)
        return ruleset.name, ruleset.inspection

    def _resumed(self, state: Inspection) -> Move[Inspection]:
        return self.under_tournament_rules(state) or _move(resume(state))

    def under_tournament_rules(self, state: Inspection) -> Move[Inspection] | None:
        """The move that puts an inspection under the tournament's rules, or None if none is needed."""
        if self.tournament is None or (state.ruleset, state.rules) == (self.ruleset_name, self.rules):
            return None
        return _move(change_rules(state, self.ruleset_name, self.rules))

    def weighing(self, measurement: Measurement, current: OpenInspection) -> Plan[Inspection]:
        """Record a weight for the selected figure. With none selected, it is only logged."""
        if current and current.state.current is not None:
            return UpdateRecord(_move(record_weight(current.state, current.state.current, measurement)))
        return LogEvents([weigh(self.rules_at_station(current), measurement)])

    def rules_at_station(self, current: OpenInspection) -> InspectionRules:
        """The rules of the open inspection, or else those that the next one will use."""
        return current.state.rules if current and current.state.status is InspectionStatus.OPEN else self.rules


def plan_reweigh(record: Record[Inspection], figure_id: int, grams: Decimal) -> Plan[Inspection] | None:
    """Mark a figure whose weight rose after its verdict. This reopens its inspection, if that was closed."""
    index = record.state.index_of(figure_id)
    if index is None:
        return None
    return ReopenRecord(
        record.id, change=lambda state: _move(grew_heavier(state, index, grams)), if_absent=_not_found()
    )


def _not_found() -> NotFound:
    return NotFound("This table has no inspection with that id.", plain="That inspection is not on this table.")


def find_inspection(history: JournalHistory, inspection_id: str) -> Record[Inspection]:
    if record := history.record(INSPECTION, inspection_id):
        return record
    raise _not_found()


def list_inspections(history: JournalHistory) -> list[ListedInspection]:
    """The inspections, the most recently changed first. All but a team's latest are `superseded`."""
    listed: list[ListedInspection] = []
    latest_by_team: dict[str, ListedInspection] = {}
    for summary in history.summaries_as(SavedInspection, INSPECTION, MAX_RETAINED):
        saved: SavedInspection = summary.value
        team = name_key(saved["team"])
        listed.append({**saved, "started": summary.started, "superseded": team in latest_by_team, "earlier": []})
        if team in latest_by_team:
            latest_by_team[team]["earlier"].append(saved["inspection_id"])
        else:
            latest_by_team[team] = listed[-1]
    return listed


def latest_inspections(history: JournalHistory) -> list[ListedInspection]:
    """Each team's latest inspection, the newest first."""
    return [listed for listed in list_inspections(history) if not listed["superseded"]]

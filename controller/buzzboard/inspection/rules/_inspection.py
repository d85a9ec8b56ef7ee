"""One team's inspection, from its roster to its result."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from typing import Literal

from buzzboard.base import Json, Refusal, StoredType, count, rules_called
from buzzboard.base.spreadsheets import Row
from buzzboard.inspection.rules._commands import (
    MAX_FIGURES,
    Add,
    Check,
    Edit,
    Finish,
    InspectionCommand,
    Open,
    Pick,
    RosterRow,
    Tick,
)
from buzzboard.inspection.rules._roster import Problem, is_exempt, problems
from buzzboard.inspection.rules._slot import Slot, rejudge, weigh
from buzzboard.rulesets.inspection_limits import InspectionRules
from buzzboard.scale.measurement import Measurement
from buzzboard.sports import Event


class InspectionStatus(StrEnum):
    OPEN = "open"
    PASSED = "passed"
    FAILED = "failed"


@dataclass(frozen=True, slots=True, kw_only=True)
class InspectionNotice(Event):
    """An inspection was opened, changed or given its result."""

    type: Literal["inspection_opened", "inspection_changed", "inspection_finished"]
    team_name: str
    status: InspectionStatus


@dataclass(frozen=True, slots=True, kw_only=True)
class InspectionSetAside(Event):
    """An inspection was left unfinished, and the station is free."""

    type: Literal["inspection_set_aside"] = "inspection_set_aside"
    inspection_id: str
    team_name: str


@dataclass(frozen=True, slots=True)
class Inspection:
    team: str
    ruleset: str
    rules: InspectionRules
    slots: tuple[Slot, ...]
    next_figure_id: int
    withdrawn: tuple[Slot, ...] = ()
    """Figures that were swapped or removed after being weighed."""
    checked: dict[Check, tuple[int, ...]] = field(default_factory=dict)
    """For each visual check that passed, the ids of the figures that were looked at."""
    current: int | None = None
    status: InspectionStatus = InspectionStatus.OPEN

    def index_of(self, figure_id: int | None) -> int | None:
        return next((n for n, slot in enumerate(self.slots) if slot.figure_id == figure_id), None)

    def with_slot(self, index: int, *new: Slot) -> "Inspection":
        return replace(self, slots=(*self.slots[:index], *new, *self.slots[index + 1 :]))

    def weighable(self) -> dict[int, Slot]:
        return {n: slot for n, slot in enumerate(self.slots) if not is_exempt(slot.figure, self.rules)}

    def unseen(self, item: Check) -> list[Slot]:
        """The figures that were added after this item was checked."""
        if item is Check.BALLS or item not in self.checked:
            return []
        return [slot for slot in self.slots if slot.figure_id not in self.checked[item]]

    def passes(self, item: Check) -> bool:
        return item in self.checked and not self.unseen(item)

    def rows(self) -> list[Row]:
        """The roster's rows. Once a figure has been weighed, the weight that its row states is dropped."""
        return [
            replace(slot.row, cells=slot.row.cells | {"weight": ""}) if slot.attempts else slot.row
            for slot in self.slots
        ]

    def problems(self) -> list[Problem]:
        return problems(self.rows(), self.rules)

    def outstanding(self) -> list[str]:
        """Every reason why the team cannot pass yet."""
        reasons, weighable = [problem.message for problem in self.problems()], self.weighable().values()
        for slot in weighable:
            if slot.heavier is not None:
                reasons.append(f"{slot.figure.label} settled at {slot.heavier} g after its verdict. Weigh it again.")
            elif slot.overweight:
                reasons.append(f"{slot.figure.label} weighs {slot.attempts[-1].grams} g.")
        if unweighed := sum(not slot.attempts for slot in weighable):
            reasons.append(f"{count(unweighed, 'figure')} not weighed.")
        if unchecked := [item for item in Check if not self.passes(item)]:
            reasons.append(f"Not passed by eye: {', '.join(unchecked)}.")
        return reasons


Outcome = tuple[Inspection, Event]


def _with_notice(state: Inspection, text: str, *, opened: bool = False) -> Outcome:
    kind: Literal["inspection_opened", "inspection_changed", "inspection_finished"] = "inspection_finished"
    if state.status is InspectionStatus.OPEN:
        kind = "inspection_opened" if opened else "inspection_changed"
    return state, InspectionNotice(type=kind, text=f"{state.team}: {text}.", team_name=state.team, status=state.status)


def _select_next(state: Inspection, start: int = 0) -> Inspection:
    """Select the next unweighed figure. With none left, select a failed one, but only if there is exactly one."""
    weighable = state.weighable()
    waiting = [n for n, slot in weighable.items() if slot.weight is None]
    failed = [n for n, slot in weighable.items() if slot.overweight]
    if not waiting and len(failed) == 1:
        waiting = failed
    return replace(state, current=next((n for n in waiting if n >= start), waiting[0] if waiting else None))


def _keep_current(before: Inspection, after: Inspection) -> Inspection:
    """After a change to the roster, keep the same figure selected if it can still be weighed."""
    index = None if before.current is None else after.index_of(before.slots[before.current].figure_id)
    return replace(after, current=index) if index in after.weighable() else _select_next(after, before.current or 0)


def begin(command: Open, ruleset: str, rules: InspectionRules) -> Outcome:
    slots = tuple(Slot(figure_id, row.row()) for figure_id, row in enumerate(command.rows))
    state = Inspection(command.team, ruleset, rules, slots, next_figure_id=len(slots))
    return _with_notice(_select_next(state), "inspection opened", opened=True)


def resume(state: Inspection) -> Outcome:
    return _with_notice(_select_next(replace(state, status=InspectionStatus.OPEN)), "inspection resumed", opened=True)


def set_aside(inspection_id: str, state: Inspection) -> Event:
    text = f"{state.team}: inspection set aside."
    return InspectionSetAside(text=text, inspection_id=inspection_id, team_name=state.team)


def change_rules(state: Inspection, ruleset: str, rules: InspectionRules) -> Outcome:
    """Reopen under other rules. Weights are judged again, and the size check is cleared if its limits differ."""
    old, new = ((it.max_height_mm, it.max_length_mm, it.max_width_mm) for it in (state.rules, rules))
    slots = tuple(
        replace(slot, attempts=(*slot.attempts[:-1], rejudge(rules, slot.weight))) if slot.weight else slot
        for slot in state.slots
    )
    changed = replace(state, ruleset=ruleset, rules=rules, slots=slots, status=InspectionStatus.OPEN)
    if old != new:
        changed = _unticked(changed, [Check.SIZE])
    return _with_notice(_keep_current(state, changed), f"inspection goes by the {rules_called(ruleset)}", opened=True)


def record_weight(state: Inspection, index: int, measured: Measurement) -> Outcome:
    """Record a weight, and select the next figure whether this one passed or failed."""
    slot = state.slots[index]
    weighed = weigh(state.rules, measured, slot.figure.label)
    changed = state.with_slot(index, replace(slot, attempts=(*slot.attempts, weighed), heavier=None))
    return _select_next(changed, index), weighed


def grew_heavier(state: Inspection, index: int, grams: Decimal) -> Outcome:
    """Select the figure to be weighed again. If the inspection was finished meanwhile, its result is withdrawn."""
    slot = replace(state.slots[index], heavier=state.rules.rounded(grams))
    changed = replace(state.with_slot(index, slot), current=index, status=InspectionStatus.OPEN)
    text = f"{slot.figure.label} settled at {slot.heavier} g, and must be weighed again"
    return _with_notice(changed, text, opened=state.status is not InspectionStatus.OPEN)


def decide(state: Inspection, command: InspectionCommand) -> Outcome:
    """Apply a command to an open inspection. Weights go through `record_weight` instead."""
    assert isinstance(command, Pick | Edit | Add | Tick | Finish)
    if isinstance(command, Finish):
        status = InspectionStatus.FAILED if state.outstanding() else InspectionStatus.PASSED
        return _with_notice(replace(state, status=status, current=None), f"inspection {status}")
    if isinstance(command, Tick):
        changed = _ticked(state, command.items, command.figure_ids) if command.ok else _unticked(state, command.items)
        return _with_notice(changed, f"{', '.join(command.items)} {'' if command.ok else 'not '}passed")
    if isinstance(command, Add):
        return _add(state, command)
    index = command.index if command.figure_id is None else state.index_of(command.figure_id)
    if index is None or not 0 <= index < len(state.slots):
        plain = "That figure has been swapped or removed meanwhile."
        raise Refusal("no_such_figure", "The roster has no such figure.", plain=plain)
    if isinstance(command, Edit):
        return _edit(state, index, command)
    label = state.slots[index].figure.label
    if command.type == "remove":
        return _with_notice(_keep_current(state, _withdraw(state, index)), f"{label} removed")
    if index not in state.weighable():
        raise Refusal("not_weighed", f"{label} is not weighed.")
    return _with_notice(replace(state, current=index), f"{label} is up")


def _ticked(state: Inspection, items: Collection[Check], figure_ids: Collection[int] | None) -> Inspection:
    seen = {slot.figure_id for slot in state.slots if figure_ids is None or slot.figure_id in figure_ids}
    ticks = {item: tuple(sorted(seen.union(state.checked.get(item, ())))) for item in items}
    return replace(state, checked=state.checked | ticks)


def _unticked(state: Inspection, items: Collection[Check]) -> Inspection:
    return replace(state, checked={item: seen for item, seen in state.checked.items() if item not in items})


def _insert(state: Inspection, index: int, row: Row) -> Inspection:
    slots = (*state.slots[:index], Slot(state.next_figure_id, row), *state.slots[index:])
    return replace(state, slots=slots, next_figure_id=state.next_figure_id + 1)


def _withdraw(state: Inspection, index: int) -> Inspection:
    old = state.slots[index]
    return replace(state.with_slot(index), withdrawn=(*state.withdrawn, old) if old.attempts else state.withdrawn)


def _add(state: Inspection, command: Add) -> Outcome:
    if len(state.slots) >= MAX_FIGURES:
        raise Refusal("too_many_figures", f"A roster holds at most {MAX_FIGURES} rows.")
    number = max((slot.row.number for slot in (*state.slots, *state.withdrawn)), default=0) + 1
    changed = _insert(state, len(state.slots), RosterRow(number=number, cells=command.cells).row())
    return _with_notice(_keep_current(state, changed), f"{changed.slots[-1].figure.label} added")


def _edit(state: Inspection, index: int, command: Edit) -> Outcome:
    old = state.slots[index]
    row = RosterRow(number=old.row.number, sheet=old.row.sheet, cells=command.cells).row()
    if command.type == "edit" and old.is_described_by(row):
        changed = state.with_slot(index, old.with_row(row))
    else:
        changed = _insert(_withdraw(state, index), index, row)
        if command.looked_at:
            changed = _ticked(changed, state.checked, [changed.slots[index].figure_id])
    changed = _keep_current(state, changed)
    if (command.type == "swap" or command.weigh_next) and index in changed.weighable():
        changed = replace(changed, current=index)
    return _with_notice(changed, f"{old.figure.label} {'edited' if command.type == 'edit' else 'swapped'}")


def _without_revision(document: Json) -> Json:
    """The revision moved from the state to the record."""
    del document["revision"]
    return document


def _with_checks_by_figure(document: Json) -> Json:
    slots = (*document["slots"], *document["withdrawn"])
    for figure_id, slot in enumerate(slots):
        slot.update(figure_id=figure_id, heavier=None, mended=[])
    document["checked"] = {item: list(range(len(document["slots"]))) for item in document["checked"]}
    document["next_figure_id"] = len(slots)
    return document


STORED = StoredType(Inspection, (_without_revision, _with_checks_by_figure))

"""One team's inspection, from its roster to its result."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from buzzboard.common import Refusal, count
from buzzboard.inspection._commands import (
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
from buzzboard.inspection._figure import Figure, read_figure
from buzzboard.inspection._roster import Problem, is_exempt, problems
from buzzboard.inspection._rules import InspectionRules, Verdict
from buzzboard.inspection._weighing import Measurement, Weighed, weigh
from buzzboard.sport import Event
from buzzboard.spreadsheets import Row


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


@dataclass(frozen=True, slots=True)
class Slot:
    row: Row
    attempts: tuple[Weighed, ...] = ()
    """The last one decides."""

    @property
    def figure(self) -> Figure:
        return read_figure(self.row.cells)


@dataclass(frozen=True, slots=True)
class Inspection:
    team: str
    ruleset: str
    rules: InspectionRules
    slots: tuple[Slot, ...]
    withdrawn: tuple[Slot, ...] = ()
    """Figures that were swapped or removed after being weighed."""
    checked: tuple[Check, ...] = ()
    current: int | None = None
    status: InspectionStatus = InspectionStatus.OPEN

    def unweighed(self) -> list[int]:
        return [n for n, slot in enumerate(self.slots) if not slot.attempts and not is_exempt(slot.figure, self.rules)]

    def problems(self) -> list[Problem]:
        """The scale's word replaces a weight that the roster states."""
        rows = [
            replace(slot.row, cells=slot.row.cells | {"weight": ""}) if slot.attempts else slot.row
            for slot in self.slots
        ]
        return problems(rows, self.rules)

    def outstanding(self) -> list[str]:
        """All that stands between the team and a pass."""
        reasons = [problem.message for problem in self.problems()]
        reasons += [
            f"{slot.figure.label} weighs {slot.attempts[-1].grams} g."
            for slot in self.slots
            if slot.attempts and slot.attempts[-1].verdict is Verdict.FAIL and not is_exempt(slot.figure, self.rules)
        ]
        if unweighed := self.unweighed():
            reasons.append(f"{count(len(unweighed), 'figure')} not weighed.")
        if unchecked := [item for item in Check if item not in self.checked]:
            reasons.append(f"Not passed by eye: {', '.join(unchecked)}.")
        return reasons


Outcome = tuple[Inspection, Event]


def _told(state: Inspection, text: str, *, opened: bool = False) -> Outcome:
    kind: Literal["inspection_opened", "inspection_changed", "inspection_finished"] = "inspection_finished"
    if state.status is InspectionStatus.OPEN:
        kind = "inspection_opened" if opened else "inspection_changed"
    return state, InspectionNotice(type=kind, text=f"{state.team}: {text}.", team_name=state.team, status=state.status)


def _next_up(state: Inspection, start: int = 0) -> Inspection:
    waiting = state.unweighed()
    return replace(state, current=next((n for n in waiting if n >= start), waiting[0] if waiting else None))


def begin(command: Open, ruleset: str, rules: InspectionRules) -> Outcome:
    slots = tuple(Slot(row.row()) for row in command.rows)
    return _told(_next_up(Inspection(command.team, ruleset, rules, slots)), "inspection opened", opened=True)


def resume(state: Inspection) -> Outcome:
    return _told(_next_up(replace(state, status=InspectionStatus.OPEN)), "inspection resumed", opened=True)


def record_weight(state: Inspection, index: int, measured: Measurement) -> Outcome:
    """Pass or fail, the next figure is then up."""
    slot = state.slots[index]
    weighed = weigh(state.rules, measured, slot.figure.label)
    slots = (*state.slots[:index], replace(slot, attempts=(*slot.attempts, weighed)), *state.slots[index + 1 :])
    return _next_up(replace(state, slots=slots), index), weighed


def decide(state: Inspection, command: InspectionCommand) -> Outcome:
    """For a command that changes an open inspection, other than by a weight."""
    assert isinstance(command, Pick | Edit | Add | Tick | Finish)
    if isinstance(command, Finish):
        status = InspectionStatus.FAILED if state.outstanding() else InspectionStatus.PASSED
        return _told(replace(state, status=status, current=None), f"inspection {status}")
    if isinstance(command, Tick):
        checked = tuple(item for item in Check if (command.ok if item in command.items else item in state.checked))
        return _told(
            replace(state, checked=checked), f"{', '.join(command.items)} {'' if command.ok else 'not '}passed"
        )
    if isinstance(command, Add):
        if len(state.slots) >= MAX_FIGURES:
            raise Refusal("too_many_figures", f"A roster holds at most {MAX_FIGURES} rows.")
        number = max((slot.row.number for slot in (*state.slots, *state.withdrawn)), default=0) + 1
        slot = Slot(RosterRow(number=number, cells=command.cells).row())
        return _told(
            _next_up(replace(state, slots=(*state.slots, slot)), state.current or 0), f"{slot.figure.label} added"
        )
    if not 0 <= command.index < len(state.slots):
        raise Refusal("no_such_figure", "The roster has no such figure.")
    return _change_figure(state, command)


def _change_figure(state: Inspection, command: Pick | Edit) -> Outcome:
    index, old = command.index, state.slots[command.index]
    if command.type == "select":
        if is_exempt(old.figure, state.rules):
            raise Refusal("not_weighed", f"{old.figure.label} is not weighed.")
        return _told(replace(state, current=index), f"{old.figure.label} is up")
    new: tuple[Slot, ...] = ()
    if isinstance(command, Edit):
        row = RosterRow(number=old.row.number, sheet=old.row.sheet, cells=command.cells).row()
        new = (Slot(row, old.attempts if command.type == "edit" else ()),)
    withdrawn = (*state.withdrawn, old) if old.attempts and command.type != "edit" else state.withdrawn
    changed = replace(state, slots=(*state.slots[:index], *new, *state.slots[index + 1 :]), withdrawn=withdrawn)
    up = index if command.type == "swap" else state.current or 0
    done = {"edit": "edited", "swap": "swapped", "remove": "removed"}[command.type]
    return _told(_next_up(changed, up - (command.type == "remove" and index < up)), f"{old.figure.label} {done}")

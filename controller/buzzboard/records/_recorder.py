"""Takes a request through to its commit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

from buzzboard.common import DELIVERY_FIELDS, Json, Refusal
from buzzboard.records._history import History, Link
from buzzboard.records._plans import Advance, Announce, Begin, C, Close, Plan, Planner, TakeBack, TakeUp
from buzzboard.records._record import Move, PastMove, Record, S
from buzzboard.sport import Effect, Event

NOTHING_TO_UNDO = "nothing_to_undo", "There is nothing to undo."


@dataclass(frozen=True, slots=True)
class Saved(Generic[S]):
    record: Record[S] | None
    """The open one."""
    events: Sequence[Event] = ()
    effect: Effect | None = None
    """None if nothing was done."""


def foresee(planner: Planner[S, C], request: Json, current: Record[S] | None) -> tuple[Plan[S], Json]:
    """What a request would do, and the request as it is to be kept. Raises if it would be refused."""
    request = planner.complete(request, current)
    command = planner.parse(request, current)
    if not command.is_meant_for(current.id if current else None, current.revision if current else 0):
        raise Refusal("stale_revision", planner.moved_on)
    plan = planner.plan(command, request, current)
    if isinstance(plan, TakeBack) and (current is None or current.undo is None):
        raise Refusal(*NOTHING_TO_UNDO)
    return plan, {name: value for name, value in request.items() if name not in DELIVERY_FIELDS}


class Recorder(Generic[S, C]):
    """Holds the open record. With the journal for its history, it belongs to the journal's thread."""

    def __init__(self, planner: Planner[S, C], history: History) -> None:
        self._planner = planner
        self._history = history
        self.current: Record[S] | None = None

    def load(self) -> Saved[S]:
        self.current = self._history.open_record(self._planner.noun)
        return Saved(self.current, effect=Effect.RESULT)

    def submit(self, request: Json) -> Saved[S]:
        if self._history.is_resend(request):
            return Saved(self.current)
        plan, command = foresee(self._planner, request, self.current)
        return self.carry_out(plan, command, request)

    def carry_out(self, plan: Plan[S], command: Json | None = None, request: Json | None = None) -> Saved[S]:
        """What no request asked for, such as a weighing, comes straight here."""
        match plan, self.current:
            case Begin(kind, record_id, move), _:
                return self._commit(Record(kind, record_id, 0, move.state), move, Link(), command, request)
            case Advance(move), Record() as record:
                return self._commit(record, move, Link(follows=record.move), command, request)
            case TakeBack(), Record() as record:
                return self._take_back(plan, record, command, request)
            case TakeUp(), _:
                return self._take_up(plan, command, request)
            case Close(events), _:
                self._history.announce(events, request, closes=self._planner.noun)
                self.current = None
                return Saved(None, events, Effect.RESULT)
            case Announce(events), _:
                self._history.announce(events, request)
                return Saved(self.current, events, Effect.ASIDE)
        raise AssertionError(f"{type(plan).__name__} needs an open record")

    def _take_up(self, plan: TakeUp[S], command: Json | None, request: Json | None) -> Saved[S]:
        record: Record[S] | None = self._history.record(self._planner.noun, plan.record_id)
        if record is None:
            raise plan.if_absent
        if plan.change:
            return self._commit(record, plan.change(record.state), Link(follows=record.move), command, request)
        unchanged = Move(record.state, plan.events[0].text, plan.events)
        return self._commit(record, unchanged, Link(stands=record.move), command, request)

    def _take_back(self, plan: TakeBack, record: Record[S], command: Json | None, request: Json | None) -> Saved[S]:
        target, taken, heard = self._rewind(record)
        state = self._history.state_after(record.kind, target.id)
        events = plan.announce(taken[0].label, sorted(seq for move in taken for seq in move.seqs))
        move, link = Move(state, f"Undone: {taken[0].label}"), Link(stands=target.id)
        if heard and record.kind.hear_again:
            move = record.kind.hear_again(state, record.state, [move.command for move in reversed(heard)])
            link = Link(follows=target.id)
        return self._commit(replace(record, undo=target.undo), replace(move, events=events), link, command, request)

    def _rewind(self, record: Record[S]) -> tuple[PastMove, list[PastMove], list[PastMove]]:
        """The move to go back to, the moves that are taken back, and those heard since. The newest come first."""
        taken: list[PastMove] = []
        heard: list[PastMove] = []
        move = self._history.move(record.move)
        while move:
            with_its_result = bool(taken) and taken[0].effect is Effect.RESULT and move.effect is Effect.STEP
            if taken and not with_its_result:
                return move, taken, heard
            (heard if move.effect is Effect.HEARD else taken).append(move)
            move = None if move.follows is None else self._history.move(move.follows)
        raise Refusal(*NOTHING_TO_UNDO)

    def _commit(
        self, before: Record[S], move: Move[S], link: Link, command: Json | None, request: Json | None
    ) -> Saved[S]:
        undo = before.undo
        if move.effect is Effect.HEARD:  # It carries the label along, so that a restart need not look for it.
            move = replace(move, label=undo or "")
        elif link.follows is not None:
            undo = move.label
        is_command = request is not None or move.effect is not Effect.HEARD
        after = Record(
            before.kind, before.id, before.revision + is_command, move.state, 0, 0, undo, before.was_finished
        )
        if move.command is None:
            move = Move(move.state, move.label, move.events, move.effect, command)
        opens = self.current is None or self.current.id != after.id
        self.current = self._history.commit(after, move, link, request, opens=opens)
        return Saved(self.current, move.events, move.effect)

"""Amendments and redo: taking moves back, and entering commands in their place.

Both come down to one thing. The moves that stand are kept up to some point, the rest are taken back, and commands are
decided afresh from there. So whoever follows the events needs to know only `undone`. Nothing here changes anything.

An amendment ends in a *mark*: a move that changes nothing, and remembers which move was the latest before. To undo the
mark, or to redo, is to return to a move that no longer stands, by entering the commands that led to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal

from buzzboard.base import Json, Malformed, Refusal
from buzzboard.sports import Effect, Event
from buzzboard.store.records._history import History, moves_in_effect
from buzzboard.store.records._record import REPLACED, AmendMove, Move, PastMove, Record, RecordType, S


@dataclass(frozen=True, slots=True, kw_only=True)
class Undone(Event):
    """The events with these `seqs` no longer stand."""

    type: Literal["undone"] = "undone"
    seqs: list[int]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rewritten(Event):
    """An amendment or a redo is complete. The events that it entered came just before, each with `again`."""

    type: Literal["amended", "redone"]


@dataclass(frozen=True, slots=True)
class Difference:
    """An entry as it read, and as it would read. One that is left out or put back has only one of the two."""

    was: str | None
    now: str | None


def event_text(events: Sequence[Event]) -> str:
    return " ".join(event.text for event in events)


class Rewriting(Generic[S]):
    def __init__(self, history: History, kind: RecordType[S], moves: list[PastMove], keep: int) -> None:
        """`moves` are those that stand, of which the first `keep` stay."""
        self._history = history
        self._kind = kind
        self._first = moves[0]
        self.kept, self.taken = moves[keep - 1] if keep else None, moves[keep:]
        self.state = history.state_after(kind, (self.kept or self._first).id)
        self.entered: list[Move[S]] = []
        self.differences: list[Difference] = []
        self.changes_hands = False
        """A later play would be the other team's, as is right if the toss was entered wrongly."""
        self.label = ""

    @property
    def begun(self) -> bool:
        return bool(self.kept or self.entered)

    def enter(self, command: Json, was: PastMove | None) -> Move[S]:
        return self._take(self._decided(command), self._history.events_of(was) if was else ())

    def enter_again(self, past: PastMove, *, stood: bool, leave_out: bool = False) -> None:
        if past.replaced is not None:
            self.mark(past.label, past.replaced)
            return
        before = self._history.events_of(past) if stood else ()
        try:
            if self.begun and (missing := self._kind.lead_in(self.state, past.command)):
                self.enter(missing, None)
            move = self._decided(past.command)
        except (Refusal, Malformed) as error:
            if not leave_out:
                why = f"would no longer fit: “{past.label}”"
                message = f"The command with seq {past.seqs.start} {why} {error.message}"
                raise Refusal("no_longer_fits", message, plain=f"A later entry {why} {error.plain}") from None
            self.leave_out(past)
            return
        is_a_play = bool(before) and move.effect is not Effect.ASIDE
        changes_hands = is_a_play and before[0].acting_team != move.events[0].acting_team
        if changes_hands and leave_out:
            self.leave_out(past)
        else:
            self.changes_hands |= changes_hands
            self._take(move, before)

    def leave_out(self, past: PastMove) -> None:
        if past.effect is not Effect.STEP:
            self.differences.append(Difference(event_text(self._history.events_of(past)), None))

    def _decided(self, command: Json) -> Move[S]:
        assert self._kind.decide_again
        assert self._kind.begin_again
        if self.begun:
            return replace(self._kind.decide_again(self.state, command), command=command, again=True)
        return replace(self._kind.begin_again(self._first.command, command), again=True)

    def _take(self, move: Move[S], before: Sequence[Event]) -> Move[S]:
        self.entered.append(move)
        self.state = move.state
        if event_text(move.events) != event_text(before) and move.effect is not Effect.STEP:
            self.differences.append(Difference(event_text(before) or None, event_text(move.events)))
        return move

    def mark(self, label: str, replaced: int) -> None:
        self.entered.append(Move(self.state, label, (), Effect.ASIDE, {"type": "amend", REPLACED: replaced}))


def index_of(moves: list[PastMove], seq: int) -> int:
    """Which of the moves has this event."""
    index = next((index for index, move in enumerate(moves) if seq in move.seqs), None)
    if index is None:
        raise Refusal("no_such_entry", "That entry no longer stands in this game, or was never a part of it.")
    return index


def replacing(history: History, record: Record[S], plan: AmendMove) -> Rewriting[S]:
    moves = moves_in_effect(history, record.move)
    keep = index = index_of(moves, plan.seq)
    old = moves[index]
    if index == 0 and plan.command is None:
        raise Refusal("first_entry", "The start of a game cannot be struck out. Start a new one.")
    while plan.command is None and old.effect is Effect.RESULT and keep > 1 and moves[keep - 1].effect is Effect.STEP:
        keep -= 1  # A result that is struck out goes together with its steps.
    rewriting = Rewriting(history, record.kind, moves, keep)
    if plan.command is None:
        rewriting.label = f"Struck out: {old.label}"
        rewriting.leave_out(old)
    else:
        command = record.kind.in_place_of(old.command, plan.command)
        rewriting.label = f"Amended to: {rewriting.enter(command, old).label}"
    for later in moves[index + 1 :]:
        rewriting.enter_again(later, stood=True, leave_out=plan.leave_out)
    rewriting.mark(rewriting.label, record.move)
    return rewriting


def returning(history: History, record: Record[S], move_id: int) -> Rewriting[S]:
    """To where a move left the record."""
    moves, wanted = moves_in_effect(history, record.move), moves_in_effect(history, move_id)
    keep = 0
    while keep < min(len(moves), len(wanted)) and moves[keep].command == wanted[keep].command:
        keep += 1
    if keep == 0 and (not wanted or wanted[0].follows is not None):
        raise Refusal("damaged", "Damage to the journal has taken a part of what would be put back.")
    rewriting = Rewriting(history, record.kind, moves, keep)
    for past in wanted[keep:]:
        rewriting.enter_again(past, stood=any(past.label == taken.label for taken in rewriting.taken))
    rewriting.label = wanted[-1].label
    return rewriting

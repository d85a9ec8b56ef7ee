"""The `History` protocol, through which moves are stored and read, and its in-memory implementation."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import Any, Protocol

from buzzboard.base import Json
from buzzboard.sports import Event
from buzzboard.store.records._record import Move, PastMove, Record, RecordType, S


@dataclass(frozen=True, slots=True)
class MoveLink:
    """An entry's place in the tree. A move `follows` another. For a non-move, `stands` is the latest move after it."""

    follows: int | None = None
    stands: int | None = None


class History(Protocol):
    def is_resend(self, request: Json) -> bool: ...
    def open_record(self, noun: str) -> Record[Any] | None: ...
    def record(self, noun: str, record_id: str) -> Record[Any] | None: ...
    def move(self, move_id: int) -> PastMove | None:
        """None if the move was lost to damage."""

    def events_of(self, move: PastMove) -> Sequence[Event]:
        """The events may be plain `Event`s, without the extra fields of their own types."""

    def state_after(self, kind: RecordType[S], move_id: int) -> S: ...
    def commit(
        self, record: Record[S], move: Move[S], link: MoveLink, request: Json | None, *, opens: bool
    ) -> Record[S]:
        """Store the move, and return the updated record. `opens` means that this record now becomes the open one."""

    def log_events(self, events: Sequence[Event], request: Json | None, *, closes: str | None = None) -> None:
        """Store events that belong to no record. If `closes` is a noun, its open record is closed."""

    def transaction(self) -> AbstractContextManager[None]:
        """The commits made within this context are all stored, or none is."""


def moves_back_from(history: History, move_id: int) -> Iterator[PastMove]:
    """A move, and then each move that led to it. Stops early at one that was lost to damage."""
    move = history.move(move_id)
    while move:
        yield move
        move = None if move.follows is None else history.move(move.follows)


def moves_in_effect(history: History, move_id: int) -> list[PastMove]:
    """A move and all the moves that led to it, oldest first."""
    return list(moves_back_from(history, move_id))[::-1]


class MemoryHistory:
    """The history of a replay. Resends are not detected. Events are numbered as on a new table with an idle board."""

    def __init__(self) -> None:
        self._moves: list[tuple[PastMove, Move[Any]]] = []
        self._latest: Record[Any] | None = None
        self.seq = 0

    def is_resend(self, request: Json) -> bool:
        return False

    def open_record(self, noun: str) -> None:
        return None

    def record(self, noun: str, record_id: str) -> Record[Any] | None:
        """Only the latest record is held, so that a file of any length can be replayed."""
        return self._latest if self._latest and self._latest.id == record_id else None

    def move(self, move_id: int) -> PastMove:
        return self._moves[move_id][0]

    def events_of(self, move: PastMove) -> Sequence[Event]:
        return self._moves[move.id][1].events

    def state_after(self, kind: RecordType[S], move_id: int) -> S:
        state: S = self._moves[move_id][1].state
        return state

    def commit(
        self, record: Record[S], move: Move[S], link: MoveLink, request: Json | None, *, opens: bool
    ) -> Record[S]:
        if link == MoveLink() and opens:
            self._moves.clear()
        seqs = range(self.seq + 1, self.seq + 1 + len(move.events))
        self.seq += len(seqs)
        past = PastMove(len(self._moves), move.label, move.effect, move.command or {}, seqs, link.follows)
        self._moves.append((past, move))
        self._latest = record = replace(record, seq=self.seq, move=past.id if link.stands is None else link.stands)
        return record

    def log_events(self, events: Sequence[Event], request: Json | None, *, closes: str | None = None) -> None:
        self.seq += len(events)

    def transaction(self) -> AbstractContextManager[None]:
        return nullcontext()

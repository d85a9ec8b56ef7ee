"""Where moves are kept."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import Any, Protocol

from buzzboard.base import Json
from buzzboard.sports import Event
from buzzboard.store.records._record import Move, PastMove, Record, RecordType, S


@dataclass(frozen=True, slots=True)
class MoveLink:
    """An entry's place in the tree: a move `follows` another, and what is no move says which one `stands`."""

    follows: int | None = None
    stands: int | None = None


class History(Protocol):
    def is_resend(self, request: Json) -> bool: ...
    def open_record(self, noun: str) -> Record[Any] | None: ...
    def record(self, noun: str, record_id: str) -> Record[Any] | None: ...
    def move(self, move_id: int) -> PastMove | None:
        """None if damage has taken it."""

    def events_of(self, move: PastMove) -> Sequence[Event]:
        """They may lack the fields of their own types."""

    def state_after(self, kind: RecordType[S], move_id: int) -> S: ...
    def commit(
        self, record: Record[S], move: Move[S], link: MoveLink, request: Json | None, *, opens: bool
    ) -> Record[S]:
        """Gives the record as it is now kept. If it `opens`, another was the open one until now."""

    def announce(self, events: Sequence[Event], request: Json | None, *, closes: str | None = None) -> None:
        """`closes` is a noun."""

    def transaction(self) -> AbstractContextManager[None]:
        """Of the commits within this, all are kept or none."""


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
    """For a replay, in which an `id` means nothing. Events are numbered as on a new table whose board never runs."""

    def __init__(self) -> None:
        self._moves: list[tuple[PastMove, Move[Any]]] = []
        self._latest: Record[Any] | None = None
        self.seq = 0

    def is_resend(self, request: Json) -> bool:
        return False

    def open_record(self, noun: str) -> None:
        return None

    def record(self, noun: str, record_id: str) -> Record[Any] | None:
        """Only the latest is kept, so that a file of any length can be played."""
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

    def announce(self, events: Sequence[Event], request: Json | None, *, closes: str | None = None) -> None:
        self.seq += len(events)

    def transaction(self) -> AbstractContextManager[None]:
        return nullcontext()

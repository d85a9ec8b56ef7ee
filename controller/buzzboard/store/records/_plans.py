"""What a planner can ask a recorder to do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from buzzboard.base import BuzzboardError, Json, RecordCommand
from buzzboard.sports import Event
from buzzboard.store.records._record import Move, Record, RecordType, S

C = TypeVar("C", bound=RecordCommand)


@dataclass(frozen=True, slots=True)
class CreateRecord(Generic[S]):
    """Start a record, which becomes the open one."""

    kind: RecordType[S]
    record_id: str
    move: Move[S]


@dataclass(frozen=True, slots=True)
class UpdateRecord(Generic[S]):
    """Change the open record."""

    move: Move[S]


@dataclass(frozen=True, slots=True)
class UndoMove:
    """Undo."""

    announced: bool = False
    """By an `undone` event."""


@dataclass(frozen=True, slots=True)
class RedoMove:
    """Redo."""


@dataclass(frozen=True, slots=True)
class AmendMove:
    """Amend the move that has this event, and enter the later ones again. With no command it is struck out."""

    seq: int
    command: Json | None
    leave_out: bool = False
    """Leave out a later move that no longer fits, instead of refusing."""


@dataclass(frozen=True, slots=True)
class ReopenRecord(Generic[S]):
    """Make an earlier record the open one: as it was left, or with a move that `change` makes of its state."""

    record_id: str
    events: Sequence[Event] = ()
    change: Callable[[S], Move[S]] | None = None
    if_absent: BuzzboardError = field(kw_only=True)


@dataclass(frozen=True, slots=True)
class CloseRecord:
    """Leave no record open."""

    events: Sequence[Event]


@dataclass(frozen=True, slots=True)
class LogEvents:
    """Keep events that belong to no record."""

    events: Sequence[Event]


Plan = CreateRecord[S] | UpdateRecord[S] | UndoMove | RedoMove | AmendMove | ReopenRecord[S] | CloseRecord | LogEvents


class Planner(Protocol[S, C]):
    """A service's commands. `current` is the open record. Any of these may raise, and none changes anything."""

    @property
    def noun(self) -> str: ...
    @property
    def moved_on(self) -> str:
        """What to say of a command that was meant for another revision."""

    def complete(self, request: Json, current: Record[S] | None) -> Json:
        """Fill in what the sender left to us, such as a coin's flip. The history keeps the result."""

    def parse(self, request: Json, current: Record[S] | None) -> C: ...
    def plan(self, command: C, request: Json, current: Record[S] | None) -> Plan[S]: ...

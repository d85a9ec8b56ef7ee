"""A record, its kind, and its moves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from buzzboard.base import BuzzboardError, Json, RecordCommand, StoredType
from buzzboard.sports import Effect, Event

S = TypeVar("S")

# Keys that a kept command may have besides its own.
REPLACED = "replaced"
"""Of an amendment's mark: the move that was the latest before it."""
REDO = "redo"
"""Of an undo or a redo: the record's `redo` after it."""


@dataclass(frozen=True, slots=True)
class Move(Generic[S]):
    """What the rules made of a command."""

    state: S
    label: str
    """What an undo would say that it takes back."""
    events: Sequence[Event] = ()
    effect: Effect = Effect.RESULT
    command: Json | None = None
    """What the history is to keep, if that is not the request itself."""
    again: bool = False
    """It is entered by an amendment or a redo, so its events are no news."""


@dataclass(frozen=True, slots=True)
class RecordType(Generic[S]):
    name: str
    noun: str
    """Kinds with the same noun are listed together, and one record of them all is open at a time."""
    stored: StoredType[S]
    title: Callable[[S], str]
    summarize: Callable[["Record[S]"], object] = lambda _: None
    """What a list shows of a record. It is kept beside the record, so that a list loads no states."""
    summary_types: tuple[type, ...] = ()
    """When their shape changes, the summaries that were kept are made again."""
    is_finished: Callable[[S], bool] = lambda _: False
    exercise: Callable[[S], object] = lambda _: None
    """Uses a state as a service would. Salvage calls it, since a state can have the right shape and make no sense."""
    reapply_facts: Callable[[S, S, list[Json]], Move[S]] | None = None
    """For an undo or a redo. Takes the state gone to, the present one, and the commands heard since, oldest first."""
    decide_again: Callable[[S, Json], Move[S]] | None = None
    """For an amendment or a redo. Takes a state, and a command as the history keeps it."""
    begin_again: Callable[[Json, Json], Move[S]] | None = None
    """Likewise for the first move. Takes the command that began the record, and the one to take its place."""
    in_place_of: Callable[[Json, Json], Json] = lambda _, new: new
    """For an amendment. Takes a command and its replacement, and gives the latter with what it inherits."""
    lead_in: Callable[[S, Json], Json | None] = lambda _, __: None
    """For an amendment. Takes a state and a later command, and gives any command that must now come before it."""


@dataclass(frozen=True, slots=True)
class Record(Generic[S]):
    kind: RecordType[S]
    id: str
    revision: int
    state: S
    seq: int = 0
    """That of the last event of its last command."""
    move: int = 0
    """The latest move that stands."""
    undo: str | None = None
    """What an undo would take back."""
    was_finished: bool = False
    """It stays true if the finish is undone."""
    redo: tuple[int, ...] = ()
    """The move that was the latest before each undo that can still be put back. The last undo comes last."""


@dataclass(frozen=True, slots=True)
class PastMove:
    id: int
    label: str
    effect: Effect
    command: Json
    seqs: range
    follows: int | None

    @property
    def undo(self) -> str | None:
        """A record's first move cannot be taken back."""
        return None if self.follows is None else self.label or None

    @property
    def replaced(self) -> int | None:
        """Set if this is an amendment's mark, and no command."""
        move: int | None = self.command.get(REPLACED)
        return move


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

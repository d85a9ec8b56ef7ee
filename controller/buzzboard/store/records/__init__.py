"""Records: the one way in which a game, an inspection or a tournament is changed and kept.

A **record** is a state with an id and a revision. Its **kind** says how the state is stored and summed up. The rules
that change it are pure, and know nothing of this package.

A request goes through four stages, and only the second and third are the service's own:

    1. Was this very request committed before? Then it is a resend, and nothing happens.
    2. The service's `Planner` parses it. If it was meant for another revision, it is refused here.
    3. The planner asks the rules, and gives a **plan**: begin a record, advance the open one, undo, and so on.
    4. The `Recorder` carries the plan out as one commit, and only then takes the result as true.

Stages 2 and 3 touch nothing, so `plan_request` can run them alone, on any thread. That is how a result stops the board
without waiting for the disk.

Nothing is ever deleted. Each accepted command is a **move**, linked to the move that it followed, so a record's history
is a tree, and the path from its latest move back to its first is what *stands*. An undo is not a move. It is an entry
that points to an earlier move and takes that move's state, and the next command branches off from there. A move's
`Effect` says how far one undo goes: a result takes its steps with it, and what was only heard from outside is passed
over and then applied again. The revision rises with every command, an undo included.

States are read back, never worked out again from commands, so a change of rules cannot rewrite an old game. Only an
amendment or a redo enters commands again, as new moves: see `_rewriting`. A kind that hears is not decided again,
since its commands draw lots: its redo takes the state from before the undo, and applies what was heard since.

A `History` is where moves are kept: the journal for a service, and memory for a replay. A new kind of record needs a
`RecordType` and a `Planner`. A new way to move through history is one more plan.
"""

from buzzboard.store.records._history import MemoryHistory, moves_in_effect
from buzzboard.store.records._journal_history import FeedEvent, JournalHistory, RecordTypes
from buzzboard.store.records._record import (
    AmendMove,
    CloseRecord,
    CreateRecord,
    LogEvents,
    Move,
    PastMove,
    Plan,
    Record,
    RecordType,
    RedoMove,
    ReopenRecord,
    UndoMove,
    UpdateRecord,
)
from buzzboard.store.records._recorder import Recorder, Saved, plan_request
from buzzboard.store.records._rewriting import Difference, Rewriting, event_text, index_of

__all__ = [
    "AmendMove",
    "CloseRecord",
    "CreateRecord",
    "Difference",
    "FeedEvent",
    "JournalHistory",
    "LogEvents",
    "MemoryHistory",
    "Move",
    "PastMove",
    "Plan",
    "Record",
    "RecordType",
    "RecordTypes",
    "Recorder",
    "RedoMove",
    "ReopenRecord",
    "Rewriting",
    "Saved",
    "UndoMove",
    "UpdateRecord",
    "event_text",
    "index_of",
    "moves_in_effect",
    "plan_request",
]

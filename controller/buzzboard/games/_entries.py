"""A game's entries, for a coach who looks for the one to amend."""

from typing import Any

from typing_extensions import TypedDict

from buzzboard.common import Json
from buzzboard.records import JournalHistory, Record, index_of, standing, told
from buzzboard.sport import Effect


class GameEntry(TypedDict):
    """A command that stands."""

    seq: int
    """That of its first event, as `amend` takes it."""
    text: str
    effect: Effect
    command: Json


def entries_of(history: JournalHistory, record: Record[Any]) -> list[GameEntry]:
    """The newest first."""
    return [
        GameEntry(
            seq=move.seqs.start,
            text=told(history.events_of(move)) or move.label,
            effect=move.effect,
            command=move.command,
        )
        for move in reversed(standing(history, record.move))
        if move.replaced is None
    ]


def record_before(history: JournalHistory, record: Record[Any], seq: int) -> Record[Any]:
    """As it stood when the command with this event was entered. It has today's revision."""
    moves = standing(history, record.move)
    state = history.state_after(record.kind, moves[max(0, index_of(moves, seq) - 1)].id)
    return Record(record.kind, record.id, record.revision, state, record.seq)

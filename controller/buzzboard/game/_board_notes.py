"""What the board has done in the current play, saved so that a restart does not give a kickoff its time again.

Each note holds the game's `seq` when it was written, and is ignored once another command has been entered.
"""

import json
from dataclasses import dataclass

from buzzboard.base import Json, StoredType
from buzzboard.relay.service import Board
from buzzboard.store.journal import Journal, NoteType, from_list


@dataclass(frozen=True, slots=True)
class TimedLeft:
    seq: int
    left_ms: float


@dataclass(frozen=True, slots=True)
class Runs:
    seq: int
    runs: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Interruption:
    seq: int
    message: str | None
    announced: bool
    """False if the message is only to be shown after a crash, so that no event has been logged for it yet."""


def _runs_from_text(old: Json) -> Json:
    seq, *runs = json.loads(old["text"])
    return {"seq": seq, "runs": runs}


TIMED_LEFT_NOTE = NoteType("timed_left", StoredType(TimedLeft, [from_list("seq", "left_ms")]))
RUNS_NOTE = NoteType("runs", StoredType(Runs, [_runs_from_text]))
INTERRUPTION_NOTE = NoteType("interrupted", StoredType(Interruption, [from_list("seq", "message", "announced")]))


def board_notes(board: Board, seq: int) -> dict[str, str]:
    after_a_crash = board.crash_notice
    return {
        **TIMED_LEFT_NOTE.encode(TimedLeft(seq, board.timed_left_ms)),
        **RUNS_NOTE.encode(Runs(seq, board.runs)),
        **INTERRUPTION_NOTE.encode(Interruption(seq, after_a_crash or board.interrupted, after_a_crash is None)),
    }


def read_board_notes(journal: Journal, seq: int | None) -> tuple[float | None, tuple[str, ...], Interruption | None]:
    left, runs, interruption = TIMED_LEFT_NOTE.read(journal), RUNS_NOTE.read(journal), INTERRUPTION_NOTE.read(journal)
    return (
        left.left_ms if left and left.seq == seq else None,
        runs.runs if runs and runs.seq == seq else (),
        interruption if interruption and interruption.seq == seq else None,
    )

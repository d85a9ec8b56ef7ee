"""Keeps a game's record and its running clock in step, on the journal's thread.

A stopped clock is in the game's state: where no coach stopped it, the table enters that itself, as a move that an undo
passes over. A running clock is in one note, which is written over as it runs, so that the journal does not grow.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from buzzboard.base import Json, StoredType
from buzzboard.game._clock_rewrites import last_entry, rewritten
from buzzboard.game.clock import RunningClock
from buzzboard.game.storage import game_of
from buzzboard.sports import Effect, GameClock, PlayContext, with_reading
from buzzboard.store.journal import NoteType, from_list
from buzzboard.store.records import JournalHistory, Move, Record, Recorder, Saved, UpdateRecord

_STOP = {"type": "game_clock", "running": False}
_LEAVING = ("new_game", "reopen", "put_away")
_REWRITING = ("undo", "redo", "amend")


@dataclass(frozen=True, slots=True)
class SavedTime:
    """It holds only while the game is still at this revision and `seq`."""

    game_id: str
    revision: int
    seq: int
    seconds_left: int


CLOCK_NOTE = NoteType("game_clock", StoredType(SavedTime, [from_list("game_id", "revision", "seq", "seconds_left")]))


def _rules_of(record: Record[Any] | None) -> GameClock | None:
    return game_of(record).sport.game_clock(record.state) if record else None


class TimedRecorder:
    def __init__(self, recorder: Recorder[Any, Any], history: JournalHistory) -> None:
        self._recorder = recorder
        self._history = history
        self.clock: RunningClock | None = None

    def load(self, now: float) -> Saved[Any]:
        """The clock comes back stopped, where it was last noted. Nothing is written: `stop` enters that."""
        saved = self._recorder.load()
        if rules := _rules_of(saved.record):
            noted = self._noted()
            self.clock = RunningClock(rules, rules.seconds_left if noted is None else noted, now, started=False)
        return saved

    def submit(self, request: Json, now: float) -> Saved[Any]:
        if self.clock is None and request.get("type") not in _REWRITING:
            saved = self._recorder.submit(request)
            rules = _rules_of(saved.record)
            self.clock = RunningClock.of(rules, now) if rules else None
            return saved
        if self._history.is_resend(request):
            return Saved(self._recorder.current)
        with self._all_or_nothing():
            saved = self._submit(request, now)
            self._enter_if_stopped(now)
            self.note(now)
        return replace(saved, record=self._recorder.current)

    def _submit(self, request: Json, now: float) -> Saved[Any]:
        kind = request.get("type")
        if kind in _LEAVING:
            self.stop(now)
        before, clock = self._recorder.current, self.clock
        saved = self._recorder.submit(request)
        after, rules = saved.record, _rules_of(saved.record)
        if rules is None or after is None:
            self.clock = None
        elif kind in _REWRITING and before:
            old, new = last_entry(self._history, before), last_entry(self._history, after)
            self.clock = rewritten(clock, rules, old, new, now)
        elif clock and kind not in _LEAVING:
            self.clock = clock.following(rules, now)
        else:
            self.clock = RunningClock.of(rules, now)
        return saved

    def board_started(self, now: float) -> None:
        self.clock = self.clock and self.clock.with_the_board(now)

    def stop(self, now: float) -> None:
        self.clock = self.clock and self.clock.switched(now, on=False)
        self._enter_if_stopped(now)

    def note(self, now: float) -> None:
        record = self._recorder.current
        if record and self.clock and self.clock.started:
            CLOCK_NOTE.write(
                self._history.journal, SavedTime(record.id, record.revision, record.seq, self.clock.seconds(now))
            )

    def _noted(self) -> int | None:
        record, note = self._recorder.current, CLOCK_NOTE.read(self._history.journal)
        is_current = (
            record and note and (note.game_id, note.revision, note.seq) == (record.id, record.revision, record.seq)
        )
        return note.seconds_left if note and is_current else None

    def _enter_if_stopped(self, now: float) -> None:
        record, clock = self._recorder.current, self.clock
        if record is None or clock is None or clock.running(now):
            return
        if clock.rules.running or clock.rules.seconds_left != clock.seconds(now):
            game, command = game_of(record), with_reading(_STOP, PlayContext(game_clock=clock.reading(now)))
            stopped = game.sport.decide(game.state, game.parse(command))
            self._recorder.execute(
                UpdateRecord(Move(stopped.state, stopped.label, stopped.events, Effect.EXTERNAL)), command
            )
            self.clock = clock.following(game.sport.game_clock(stopped.state) or clock.rules, now)

    @contextlib.contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        before = self._recorder.current, self.clock
        try:
            with self._history.transaction():
                yield
        except BaseException:
            self._recorder.current, self.clock = before
            raise

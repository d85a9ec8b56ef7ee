"""Where an undo, a redo or an amendment leaves the game clock.

A state holds the time of its last command, so to take the state's word would give back all that was played since. The
clock goes on instead, and changes only by what the entry that came or went had itself done to it.
"""

from dataclasses import dataclass, replace
from typing import Any

from buzzboard.base import Json, validate
from buzzboard.game.clock import RunningClock
from buzzboard.game.storage import game_of
from buzzboard.sports import CLOCK_FIELD, ClockReading, Effect, GameClock
from buzzboard.store.records import JournalHistory, Record, moves_in_effect


@dataclass(frozen=True, slots=True)
class LastEntry:
    """The last command that a coach entered, of those that stand."""

    number: int
    command: Json
    found: ClockReading | None
    """The clock as it came in."""
    left: GameClock | None
    stopped_since: bool
    """The table has stopped the clock after it."""

    @property
    def set_the_time(self) -> bool:
        found, left = self.found, self.left
        if found is None or left is None:
            return True
        return found.seconds_left != left.seconds_left or found.period not in (None, left.period)

    def switched(self, *, on: bool) -> bool:
        return bool(self.found and self.left and (self.found.running, self.left.running) == (not on, on))


def last_entry(history: JournalHistory, record: Record[Any]) -> LastEntry:
    moves = [move for move in moves_in_effect(history, record.move) if move.replaced is None]
    entries = [move for move in moves if move.effect is not Effect.EXTERNAL] or moves
    last = entries[-1]
    reading = last.command.get(CLOCK_FIELD)
    left = game_of(record).sport.game_clock(history.state_after(record.kind, last.id))
    found = validate(ClockReading, reading) if reading else None
    return LastEntry(len(entries), last.command, found, left, stopped_since=moves[-1] is not last)


def rewritten(clock: RunningClock | None, rules: GameClock, old: LastEntry, new: LastEntry, now: float) -> RunningClock:
    """`clock` and `old` are from before the rewriting, and `rules` and `new` from after it."""
    reset = RunningClock.of(rules, now)
    going_on = replace(clock, rules=rules) if clock and clock.rules.period == rules.period else reset
    if old.command == new.command or (old.number == new.number and clock and clock.rules == rules):
        return going_on
    if new.number >= old.number and (new.set_the_time or new.switched(on=True) or new.switched(on=False)):
        return reset
    if new.number > old.number:
        return going_on
    taken_back = _taken_back(old, going_on, now)
    return taken_back.switched(now, on=False) if old.stopped_since else taken_back


def _taken_back(entry: LastEntry, clock: RunningClock, now: float) -> RunningClock:
    found = entry.found
    if found is None or found.period not in (None, clock.rules.period):
        return RunningClock.of(clock.rules, now)
    if entry.set_the_time or entry.switched(on=True):
        running = clock.rules.running if found.running is None else found.running
        return RunningClock(clock.rules, min(found.seconds_left, clock.rules.period_seconds), now, running)
    return clock.switched(now, on=True) if entry.switched(on=False) else clock

"""The game on the table, as the journal's thread keeps it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from buzzboard.common import BuzzboardError, Json
from buzzboard.games import GamePlanner, SavedGame, game_of, past_of, saved_view
from buzzboard.records import Advance, JournalHistory, Plan, Record, Recorder, Saved, TakeUp, foresee
from buzzboard.rulesets import Rulesets
from buzzboard.sport import Effect, Game, Sheet
from buzzboard.table._inspection_records import with_rosters


@dataclass(frozen=True, slots=True)
class OnTable:
    """The game as it was last committed."""

    record: Record[Any] | None = None
    view: SavedGame | None = None
    box_score: Sequence[Sheet] | None = None
    """Once it is final."""
    effect: Effect | None = Effect.RESULT
    """Of the command that led here. A resend has none."""

    @property
    def game(self) -> Game | None:
        return game_of(self.record) if self.record else None


def _new_id() -> str:
    return secrets.token_hex(6)


def _dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class GameRecords:
    def __init__(self, rulesets: Rulesets, history: JournalHistory) -> None:
        self._history = history
        self._recorder = Recorder(GamePlanner(rulesets, _new_id, _dice, partial(with_rosters, history)), history)
        self._without_the_disk = GamePlanner(rulesets, _new_id, _dice)

    def load(self) -> OnTable:
        return self._shown(self._recorder.load())

    def submit(self, request: Json) -> OnTable:
        return self._shown(self._recorder.submit(request))

    def is_result(self, now: OnTable, request: Json) -> bool:
        """Whether a request would end the play, as far as the rules alone can tell. Any thread may ask."""
        try:
            plan: Plan[Any] = foresee(self._without_the_disk, request, now.record)[0]
        except BuzzboardError:
            return False
        if isinstance(plan, TakeUp):  # Only the disk knows whether there is such a game.
            return False
        return not isinstance(plan, Advance) or plan.move.effect is Effect.RESULT

    def _shown(self, saved: Saved[Any]) -> OnTable:
        if saved.record is None:
            return OnTable(effect=saved.effect)
        view = saved_view(saved.record)
        box_score = past_of(self._history, saved.record).report.box_score if view["winner"] else None
        return OnTable(saved.record, view, box_score, saved.effect)

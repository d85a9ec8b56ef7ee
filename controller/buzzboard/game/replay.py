"""Plays commands with no hardware and no store."""

import itertools
from collections.abc import Sequence

from buzzboard.base import Json
from buzzboard.game.storage import GamePlanner, game_of
from buzzboard.rulesets.ruleset import Rulesets
from buzzboard.sports import Event, Game
from buzzboard.store.records import MemoryHistory, Recorder


class Replay:
    def __init__(self, rulesets: Rulesets) -> None:
        numbers = itertools.count(1)
        self._history = MemoryHistory()
        self._recorder = Recorder(GamePlanner(rulesets, lambda: f"replay-{next(numbers)}"), self._history)
        self.game: Game | None = None
        self.events: Sequence[Event] = ()
        """The events of the last command."""

    @property
    def seq(self) -> int:
        """The `seq` of the last event, for use in an `amend`."""
        return self._history.seq

    def play(self, request: Json) -> str:
        """Apply one command and say what happened, or raise and change nothing."""
        saved = self._recorder.submit(request)
        self.game = game_of(saved.record) if saved.record else None
        self.events = saved.events
        return " ".join(event.text for event in saved.events)

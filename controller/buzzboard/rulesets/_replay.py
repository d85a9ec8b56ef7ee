"""Plays commands with no hardware and no store."""

from dataclasses import dataclass
from typing import Any

from buzzboard.common._errors import BuzzboardError, Malformed, Refusal
from buzzboard.common._messages import Json
from buzzboard.rulesets._ruleset import Rulesets
from buzzboard.rulesets._sports import SPORTS
from buzzboard.rulesets._starting import start_game
from buzzboard.sport._commands import Undo
from buzzboard.sport._game import NO_GAME, Game, check_current, parse, rewind
from buzzboard.sport._protocol import Decision


def refuse_without_game(data: Json) -> BuzzboardError:
    """Why a command fails when there is no game: one that no sport could read is malformed even then."""
    errors: list[BuzzboardError] = []
    for sport in SPORTS.values():
        try:
            parse(sport, data)
        except Malformed as error:
            errors.append(error)
    return errors[0] if len(errors) == len(SPORTS) else Refusal(*NO_GAME)


@dataclass(frozen=True, slots=True)
class _Move:
    decision: Decision[Any]
    index: int

    @property
    def effect(self) -> str:
        return self.decision.effect


class Replay:
    def __init__(self, rulesets: Rulesets) -> None:
        self._rulesets = rulesets
        self._moves: list[_Move] = []
        self._games = 0
        self.game: Game | None = None

    def play(self, data: Json) -> str:
        """Apply one command and say what happened, or raise and change nothing."""
        if data.get("type") == "new_game":
            start = start_game(data, self._rulesets, f"replay-{self._games + 1}")
            check_current(start.command, self.game)
            self._games += 1
            self.game, self._moves = start.game, [_Move(start.decision, 0)]
            return start.decision.label
        if self.game is None:
            raise refuse_without_game(data)
        command = self.game.parse(data)
        check_current(command, self.game)
        if isinstance(command, Undo):
            target, taken = rewind(self._moves[-1], lambda move: self._moves[move.index - 1] if move.index else None)
            del self._moves[target.index + 1 :]
            self.game = self.game.moved_to(target.decision.state)
            return f"Undone: {taken[0].decision.label}"
        decision = self.game.sport.decide(self.game.state, command)
        self._moves.append(_Move(decision, len(self._moves)))
        self.game = self.game.moved_to(decision.state)
        return " ".join(event.text for event in decision.events)

"""A game of any sport: its identity, its revision and its state."""

from dataclasses import dataclass
from typing import Any

from buzzboard.common import Json, validate_tagged
from buzzboard.sport._commands import Amend, Command, Redo, Undo
from buzzboard.sport._protocol import Sport
from buzzboard.sport._views import GameView

NO_GAME = ("no_game", "There is no game yet: start one first.")


@dataclass(frozen=True, slots=True)
class Game:
    sport_name: str
    sport: Sport[Any]
    game_id: str
    revision: int
    state: Any

    def moved_to(self, state: Any) -> "Game":
        return Game(self.sport_name, self.sport, self.game_id, self.revision + 1, state)

    def view(self) -> GameView:
        return {
            "sport": self.sport_name,
            "game_id": self.game_id,
            "revision": self.revision,
            **self.sport.view(self.state),
        }

    def parse(self, data: Json) -> Command:
        return parse(self.sport, data)


def parse(sport: Sport[Any], data: Json) -> Command:
    commands: dict[str, type[Command]] = {**sport.commands, "undo": Undo, "redo": Redo, "amend": Amend}
    return validate_tagged(commands, data)

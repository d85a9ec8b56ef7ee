"""A game of any sport: its identity, its revision and its state."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args, get_type_hints

from buzzboard.base import Json, read_as, validate_tagged
from buzzboard.sports._commands import Amend, Command, Redo, Undo
from buzzboard.sports._protocol import Event, Sport
from buzzboard.sports._views import GameView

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


def read_event(source: Sport[Any] | Sequence[type[Event]], document: Json) -> Event:
    """An event of a type that `source` does not know is a plain `Event`. Raises `WrongShape`."""
    classes: Sequence[Any] = source if isinstance(source, Sequence) else source.event_types
    kind: type[Event] = next((kind for kind in classes if document.get("type") in _names(kind)), Event)
    return read_as(kind, document, growing=True)


@cache
def _names(kind: type) -> tuple[str, ...]:
    """The values of an event class's `type` literal."""
    return get_args(get_type_hints(kind)["type"])

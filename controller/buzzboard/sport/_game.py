"""A game of any sport: its identity, its revision, and how far an undo goes back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from buzzboard.common._errors import Refusal
from buzzboard.common._messages import Json, validate_tagged
from buzzboard.sport._commands import Command, Undo
from buzzboard.sport._protocol import Effect, Sport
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
    commands: dict[str, type[Command]] = {**sport.commands, "undo": Undo}
    return validate_tagged(commands, data)


def check_current(command: Command, game: Game | None) -> None:
    """Refuse a command that was meant for a game as it no longer is."""
    revision, game_id = (game.revision, game.game_id) if game else (0, None)
    if command.if_revision not in (None, revision) or command.if_game_id not in (None, game_id):
        raise Refusal("stale_revision", "The game has moved on since this was entered, perhaps from another console.")


class Move(Protocol):
    """An accepted command that still stands, linked to the one that it followed."""

    @property
    def effect(self) -> str: ...


T = TypeVar("T", bound=Move)


def rewind(last: T, before: Callable[[T], T | None]) -> tuple[T, list[T]]:
    """The move that an undo goes back to, and the moves that it takes back, newest first."""
    taken = [last]
    target = before(last)
    while target is not None and target.effect == Effect.STEP and last.effect == Effect.RESULT:
        taken.append(target)
        target = before(target)
    if target is None:
        raise Refusal("nothing_to_undo", "There is nothing to undo.")
    return target, taken

"""A game of each sport is a kind of record."""

from typing import Any, cast

from buzzboard.common import Json, validate_tagged
from buzzboard.records import Kind, Move, Record
from buzzboard.rulesets import SPORTS
from buzzboard.sport import Decision, Game, GameView, Sport

GAME = "game"


class SavedGame(GameView):
    """A game as it was committed."""

    seq: int
    """That of the last event of its last command."""


def game_of(record: Record[Any]) -> Game:
    return Game(record.kind.name, SPORTS[record.kind.name], record.id, record.revision, record.state)


def saved_view(record: Record[Any]) -> SavedGame:
    return cast(SavedGame, {**game_of(record).view(), "seq": record.seq})


def move_of(decision: Decision[Any]) -> Move[Any]:
    return Move(decision.state, decision.label, decision.events, decision.effect)


def _kind(name: str, sport: Sport[Any]) -> Kind[Any]:
    moves = {kind: model for kind, model in sport.commands.items() if kind != "new_game"}

    def title(state: Any) -> str:
        view = sport.view(state)
        return f"The game {view['away']['name']} at {view['home']['name']}"

    def is_finished(state: Any) -> bool:
        return sport.view(state)["winner"] is not None

    def try_out(state: Any) -> object:
        return [ask(state) for ask in (sport.display, sport.board, sport.clock, sport.offers, sport.guide)]

    def decide_again(state: Any, command: Json) -> Move[Any]:
        return move_of(sport.decide(state, validate_tagged(moves, command)))

    summary_types = (SavedGame, sport.view_type)
    return Kind(
        name, GAME, sport.stored, title, saved_view, summary_types, is_finished, try_out, decide_again=decide_again
    )


GAME_KINDS = {name: _kind(name, sport) for name, sport in SPORTS.items()}

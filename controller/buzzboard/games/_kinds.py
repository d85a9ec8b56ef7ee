"""A game of each sport is a kind of record."""

from dataclasses import replace
from typing import Any, cast

from buzzboard.common import Json, Refusal, validate_tagged
from buzzboard.records import Kind, Move, Record
from buzzboard.rulesets import SPORTS, Rulesets, built_in
from buzzboard.sport import CLOCK_FIELD, Decision, Game, GameView, Side, Sport, SportView

GAME = "game"
_AMENDABLE = {"home", "away"}


class SavedGame(GameView):
    """A game as it was committed."""

    seq: int
    """That of the last event of its last command."""


def is_final(view: SportView) -> bool:
    """A tie is a final too, so `winner` does not tell."""
    return view["phase"] == "final"


def game_of(record: Record[Any]) -> Game:
    return Game(record.kind.name, SPORTS[record.kind.name], record.id, record.revision, record.state)


def saved_view(record: Record[Any]) -> SavedGame:
    return cast(SavedGame, {**game_of(record).view(), "seq": record.seq})


def move_of(decision: Decision[Any]) -> Move[Any]:
    return Move(decision.state, decision.label, decision.events, decision.effect)


def _at_the_same_time(old: Json, new: Json) -> Json:
    inherits = CLOCK_FIELD in old and new.get(CLOCK_FIELD) is None
    return new | {CLOCK_FIELD: old[CLOCK_FIELD]} if inherits else new


def _kind(name: str, sport: Sport[Any]) -> Kind[Any]:
    moves = {kind: model for kind, model in sport.commands.items() if kind != "new_game"}

    def title(state: Any) -> str:
        view = sport.view(state)
        return f"The game {view['away']['name']} at {view['home']['name']}"

    def is_finished(state: Any) -> bool:
        return is_final(sport.view(state))

    def try_out(state: Any) -> object:
        return [ask(state) for ask in (sport.display, sport.board, sport.clock, sport.offers, sport.guide)]

    def decide_again(state: Any, command: Json) -> Move[Any]:
        return move_of(sport.decide(state, validate_tagged(moves, command)))

    def lead_in(state: Any, command: Json) -> Json | None:
        return sport.lead_in(state, validate_tagged(moves, command))

    def begin_again(old: Json, new: Json) -> Move[Any]:
        command = old | new
        start: Any = validate_tagged({"new_game": sport.commands["new_game"]}, command)
        if any(new[field] != old.get(field) for field in new.keys() - _AMENDABLE):
            raise Refusal("first_entry", "Of a game's start, only the teams can be amended.")
        if start.match_id and any(command[side]["name"] != old[side]["name"] for side in Side):
            raise Refusal("first_entry", "The teams of a tournament's match keep their names.")
        ruleset = Rulesets(built_in()).choose(None, start.rules)
        return replace(move_of(sport.start(start, ruleset.name, getattr(ruleset, name))), command=command)

    summary_types = (SavedGame, sport.view_type)
    kind = Kind(name, GAME, sport.stored, title, saved_view, summary_types, is_finished, try_out)
    return replace(
        kind, decide_again=decide_again, begin_again=begin_again, in_place_of=_at_the_same_time, lead_in=lead_in
    )


GAME_KINDS = {name: _kind(name, sport) for name, sport in SPORTS.items()}

"""Games as the journal keeps them: loading one, and reading its past."""

import json
from dataclasses import dataclass
from typing import Any

from buzzboard.common._errors import NotFound, Unavailable
from buzzboard.common._messages import Json, adapter
from buzzboard.journal._journal import Entry, Journal, Record
from buzzboard.rulesets._sports import SPORTS
from buzzboard.sport._events import read_event
from buzzboard.sport._game import Game
from buzzboard.sport._protocol import GameReport, Sport

SHELF = "game"
PAGE = 50


def find(journal: Journal, game_id: str) -> Record:
    record = journal.record(SHELF, game_id)
    if record is None:
        raise NotFound("This table has no game with that id.")
    return record


def _load(sport: Sport[Any], document: Json) -> Any:
    held = (document.get("flag") or {}).get("result") or {}
    return sport.stored.load(document, 1 if "id" in held else sport.stored.version)


def restore(record: Record, entry: Entry) -> Game:
    if record.kind not in SPORTS:
        raise Unavailable("newer_store", f"That is a game of {record.kind}, which needs a newer Buzzboard.")
    sport = SPORTS[record.kind]
    state = _load(sport, json.loads(entry.state) | json.loads(record.setup))
    return Game(record.kind, sport, record.id, entry.revision, state)


def dump_setup(game: Game) -> str:
    return adapter(game.sport.stored.type).dump_json(game.state, include={"setup"}).decode()


def dump_state(game: Game) -> str:
    return adapter(game.sport.stored.type).dump_json(game.state, exclude={"setup"}).decode()


@dataclass(frozen=True, slots=True)
class Past:
    """A game with all that still stands of it. What was undone is left out."""

    game: Game
    started: str
    commands: list[str]
    events: list[Json]
    report: GameReport


def past(journal: Journal, game_id: str) -> Past:
    record = find(journal, game_id)
    entry = journal.entry(record.last_entry)
    game, moves = restore(record, entry), journal.moves(journal.last_move(entry))
    events = journal.events_of(moves)
    report = game.sport.report(game.state, [read_event(game.sport, event) for event in events])
    return Past(game, record.started, [move.command for move in moves], events, report)


def listing(journal: Journal, skip: int, limit: int = PAGE) -> list[Json]:
    """Each has `game`, `started`, and `was_final`, which stays true after a final is undone."""
    return [json.loads(record.summary) | {"started": record.started} for record in journal.records(SHELF, limit, skip)]

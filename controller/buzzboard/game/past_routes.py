"""A table's routes for past games."""

from collections.abc import Sequence
from functools import partial

from aiohttp import web
from typing_extensions import TypedDict

from buzzboard.base import exported_by, write_json
from buzzboard.base.spreadsheets import Cell, write_csv
from buzzboard.game.past import ListedGame, PastGame, find_game, list_games
from buzzboard.health.service import Table
from buzzboard.sports import GameReport, GameView
from buzzboard.store.records import FeedEvent
from buzzboard.web.routing import FILE, Routes, choice, download, whole_number

routes = Routes()


class Games(TypedDict):
    games: list[ListedGame]


class GameRecord(TypedDict):
    game: GameView
    started: str
    report: GameReport
    events: list[FeedEvent]


@routes.add("GET /api/games", skip="How many games to pass over.")
async def games(table: Table, request: web.Request) -> Games:
    """A page of this table's games, the most recently played first."""
    return {"games": await table.store.read(partial(list_games, table.history, whole_number(request, "skip")))}


async def _find(table: Table, request: web.Request) -> PastGame:
    return await table.store.read(partial(find_game, table.history, request.match_info["game_id"]))


def _record(past: PastGame) -> GameRecord:
    return {"game": past.game.view(), "started": past.started, "report": past.report, "events": past.events}


@routes.add("GET /api/games/{game_id}")
async def game(table: Table, request: web.Request) -> GameRecord:
    """A game with its box score, drives, play-by-play and events. What was undone is left out."""
    return _record(await _find(table, request))


@routes.add(
    "GET /api/games/{game_id}/export",
    gives=FILE,
    format="`csv` (the play-by-play), `box` (the box score, as CSV), `json` or `replay`.",
)
async def export(table: Table, request: web.Request) -> web.Response:
    """A game as a file."""
    kind = choice(request, "format", ("csv", "box", "json", "replay"))
    past = await _find(table, request)
    view, report = past.game.view(), past.report
    name = f"{view['away']['name']} at {view['home']['name']} {view['game_id']}"
    save = partial(download, ruleset=view["ruleset"])
    if kind == "json":
        whole = {"exported_by": exported_by(), "rules": past.rules, **_record(past)}
        return save(f"{name}.json", "application/json", write_json(whole).encode())
    if kind == "replay":
        commands = [past.commands[0] | {"exported_by": exported_by()}, *past.commands[1:]]
        return save(f"{name}.jsonl", "application/jsonl", "".join(f"{write_json(it)}\n" for it in commands).encode())
    if kind == "csv":
        return save(f"{name}.csv", "text/csv", write_csv([report.play_by_play.columns, *report.play_by_play.rows]))
    rows: list[Sequence[Cell]] = []
    for sheet in (*report.box_score, *report.details):
        rows += [[sheet.title], sheet.columns, *sheet.rows, []]
    return save(f"{name} box score.csv", "text/csv", write_csv(rows))

"""A table's routes for play."""

import time
from collections.abc import Sequence
from functools import partial

from aiohttp import web

from buzzboard.common._messages import Json, write_json
from buzzboard.common._spreadsheet import Cell, write_csv
from buzzboard.rulesets._sports import SPORTS
from buzzboard.table import _games, _inspector
from buzzboard.table._table import Table
from buzzboard.web._live import stream
from buzzboard.web._routes import Routes, body_json, choice, download, whole_number

routes = Routes()


@routes.add("GET /api/state", gives="State")
async def state(table: Table, _: web.Request) -> Json:
    """The game, the board, the clock, the scale and the table's health."""
    return table.state()


@routes.add("GET /api/events", gives="Events", after="The last `seq` that you have.")
async def events(table: Table, request: web.Request) -> web.Response:
    """A page of events, oldest first. Ask again until it is empty."""
    page = await table.store.events_after(whole_number(request, "after"))
    return web.Response(text=f'{{"events":[{",".join(body for _, body in page)}]}}', content_type="application/json")


@routes.add("POST /api/commands", takes="Command", gives="Accepted")
async def commands(table: Table, request: web.Request) -> Json:
    """Enter one command. The answer comes once it is on disk."""
    return await table.play.command(await body_json(request))


@routes.add("POST /api/preview", takes="Command", gives="Preview")
async def preview(table: Table, request: web.Request) -> Json:
    """What a command would do. Nothing is changed."""
    return table.play.preview(await body_json(request))


@routes.add("GET /api/next", gives="Next")
async def next_moves(table: Table, _: web.Request) -> Json:
    """What may be done next, with the reason for each move that may not."""
    return table.play.console()


@routes.add("POST /api/board", takes="BoardAction", gives="BoardAnswer")
async def board(table: Table, request: web.Request) -> Json:
    """Start or stop the board. This never waits for the disk."""
    await table.play.board.act(await body_json(request))
    return {"board": table.play.board.view(time.monotonic())}


@routes.add("POST /api/scale", takes="ScaleAction", gives="ScaleAnswer")
async def scale(table: Table, request: web.Request) -> Json:
    """Zero the scale, or put a figure on the simulated one."""
    table.station.act(await body_json(request))
    return {"scale": table.station.view(time.monotonic())}


@routes.add("GET /api/rulesets", gives="Rulesets")
async def rulesets(table: Table, _: web.Request) -> Json:
    """The sports, the rulesets with the default first, and the inspected teams, for a `new_game`."""
    teams = dict.fromkeys(result["team"] for result in await table.store.submit(_inspector.listing))
    return {"sports": list(SPORTS), "rulesets": table.rulesets.names, "teams": list(teams)}


@routes.add("GET /api/games", gives="Games", skip="How many games to pass over.")
async def games(table: Table, request: web.Request) -> Json:
    """A page of this table's games, the most recently played first."""
    return {"games": await table.store.submit(partial(_games.listing, skip=whole_number(request, "skip")))}


async def _past(table: Table, request: web.Request) -> _games.Past:
    return await table.store.submit(partial(_games.past, game_id=request.match_info["game_id"]))


def _record(past: _games.Past) -> Json:
    return {"game": past.game.view(), "started": past.started, "report": past.report, "events": past.events}


@routes.add("GET /api/games/{game_id}", gives="GameRecord")
async def game(table: Table, request: web.Request) -> Json:
    """A game with its box score, drives, play-by-play and events. What was undone is left out."""
    return _record(await _past(table, request))


@routes.add(
    "GET /api/games/{game_id}/export",
    gives="application/octet-stream",
    format="`csv` (the play-by-play), `box` (the box score, as CSV), `json` or `replay`.",
)
async def export(table: Table, request: web.Request) -> web.Response:
    """A game as a file."""
    kind = choice(request, "format", ("csv", "box", "json", "replay"))
    past = await _past(table, request)
    view, report = past.game.view(), past.report
    name = f"{view['away']['name']} at {view['home']['name']} {view['game_id']}"
    if kind == "json":
        return download(f"{name}.json", "application/json", write_json(_record(past)).encode())
    if kind == "replay":
        return download(f"{name}.jsonl", "application/jsonl", "".join(f"{line}\n" for line in past.commands).encode())
    if kind == "csv":
        return download(f"{name}.csv", "text/csv", write_csv([report.play_by_play.columns, *report.play_by_play.rows]))
    rows: list[Sequence[Cell]] = []
    for sheet in (*report.box_score, *report.details):
        rows += [[sheet.title], sheet.columns, *sheet.rows, []]
    return download(f"{name} box score.csv", "text/csv", write_csv(rows))


@routes.add("GET /live/table")
async def live_table(table: Table, request: web.Request) -> web.StreamResponse:
    return await stream(request, table.feed.console)

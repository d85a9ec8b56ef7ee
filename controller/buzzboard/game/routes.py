"""A table's routes for play."""

import time
from functools import partial

from aiohttp import web
from typing_extensions import TypedDict

from buzzboard.game.next_moves import Next, Preview
from buzzboard.game.past import GameEntry
from buzzboard.game.service import Accepted
from buzzboard.health.service import State, Table
from buzzboard.inspection.storage import list_inspections
from buzzboard.relay.service import BOARD_ACTIONS, BoardView
from buzzboard.scale.service import SCALE_ACTIONS, ScaleView
from buzzboard.sports import Amend, NewGame, PutAway, Redo, Reopen, Undo
from buzzboard.sports.registry import SPORTS
from buzzboard.store.records import FeedEvent
from buzzboard.web.live import stream
from buzzboard.web.routing import OneOf, Routes, body_json, whole_number

routes = Routes()
TABLE_COMMANDS = {
    "new_game": NewGame,
    "undo": Undo,
    "redo": Redo,
    "amend": Amend,
    "reopen": Reopen,
    "put_away": PutAway,
}
_COMMAND = OneOf(
    "Command", [*TABLE_COMMANDS.values(), *(model for sport in SPORTS.values() for model in sport.commands.values())]
)


class Events(TypedDict):
    events: list[FeedEvent]


class Entries(TypedDict):
    entries: list[GameEntry]


class BoardAnswer(TypedDict):
    board: BoardView


class ScaleAnswer(TypedDict):
    scale: ScaleView


class Rulesets(TypedDict):
    sports: list[str]
    rulesets: list[str]
    teams: list[str]


@routes.add("GET /api/state")
async def state(table: Table, _: web.Request) -> State:
    """The game, the board, the clock, the scale and the table's health."""
    return table.state()


@routes.add("GET /api/events", gives=Events, after="The last `seq` that you have.")
async def events(table: Table, request: web.Request) -> web.Response:
    """A page of events, oldest first. Ask again until it is empty."""
    page = await table.store.events_after(whole_number(request, "after"), for_anyone=True)
    return web.Response(text=f'{{"events":[{",".join(body for _, body in page)}]}}', content_type="application/json")


@routes.add("POST /api/commands", takes=_COMMAND)
async def commands(table: Table, request: web.Request) -> Accepted:
    """Enter one command. The answer comes once it is on disk."""
    return await table.live.command(await body_json(request))


@routes.add("POST /api/preview", takes=_COMMAND)
async def preview(table: Table, request: web.Request) -> Preview:
    """What a command would do. Nothing is changed."""
    return await table.live.preview(await body_json(request))


@routes.add("GET /api/next", instead_of="An entry's `seq`, for what could have been entered in its place.")
async def next_moves(table: Table, request: web.Request) -> Next:
    """What may be done next, with the reason for each move that may not."""
    if "instead_of" in request.query:
        return await table.live.moves_before_entry(whole_number(request, "instead_of"))
    return table.live.next()


@routes.add("GET /api/entries")
async def entries(table: Table, _: web.Request) -> Entries:
    """The commands that stand in the game on the table, the newest first, for an `amend`."""
    return {"entries": await table.live.entries()}


@routes.add("POST /api/board", takes=OneOf("BoardAction", BOARD_ACTIONS.values()))
async def board(table: Table, request: web.Request) -> BoardAnswer:
    """Start or stop the board. This never waits for the disk."""
    await table.live.board.act(await body_json(request))
    return {"board": table.live.board.view(time.monotonic())}


@routes.add("POST /api/scale", takes=OneOf("ScaleAction", SCALE_ACTIONS.values()))
async def scale(table: Table, request: web.Request) -> ScaleAnswer:
    """Zero the scale, or put a figure on the simulated one."""
    table.station.act(await body_json(request))
    return {"scale": table.station.view(time.monotonic())}


@routes.add("GET /api/rulesets")
async def rulesets(table: Table, _: web.Request) -> Rulesets:
    """The sports, the rulesets with the default first, and the teams' names, for a `new_game`."""
    inspections = await table.store.read(partial(list_inspections, table.history))
    teams = dict.fromkeys([*(it["team"] for it in inspections), *(it["name"] for it in await table.teams.listed())])
    return {"sports": list(SPORTS), "rulesets": table.rulesets.names, "teams": list(teams)}


@routes.add("GET /live/table")
async def live_table(table: Table, request: web.Request) -> web.StreamResponse:
    return await stream(request, table.feed.console)

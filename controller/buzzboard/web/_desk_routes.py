"""The tournament's routes: on an arena, and on a table that feeds no hall."""

from aiohttp import web

from buzzboard.arena._desk import Desk
from buzzboard.common._errors import NotFound
from buzzboard.common._messages import Json, write_json
from buzzboard.common._spreadsheet import write_csv
from buzzboard.tournament._entries import read_teams
from buzzboard.tournament._state import Stage
from buzzboard.tournament._view import match_rows, standing_rows, view
from buzzboard.web._routes import Routes, body_json, choice, download
from buzzboard.web._uploads import read_upload

routes = Routes()


@routes.add("GET /api/tournament", gives="Desk")
async def tournament(desk: Desk, _: web.Request) -> Json:
    """The tournament, with its teams, matches and standings."""
    return desk.view()


@routes.add("POST /api/tournament", takes="DeskCommand", gives="Desk")
async def command(desk: Desk, request: web.Request) -> Json:
    """Enter one of the desk's commands. The answer comes once it is on disk."""
    return await desk.command(await body_json(request))


@routes.add("POST /api/teams/read", takes="application/octet-stream", gives="Entrants")
async def teams(_: Desk, request: web.Request) -> Json:
    """Read a CSV, TSV or xlsx list of teams, of up to 1 MiB. Nothing is changed."""
    return {"teams": await read_upload(request, read_teams)}


@routes.add(
    "GET /api/tournament/export",
    gives="application/octet-stream",
    format="`results`, `standings` or `bracket` as CSV, or `json` for all three.",
)
async def export(desk: Desk, request: web.Request) -> web.Response:
    """The tournament as a file."""
    kind = choice(request, "format", ("results", "standings", "bracket", "json"))
    if desk.kept is None:
        raise NotFound("There is no tournament yet.")
    state = desk.kept.state
    if kind == "json":
        return download(f"{state.name} tournament.json", "application/json", write_json(view(state)).encode())
    rows = (
        standing_rows(state) if kind == "standings" else match_rows(state, Stage.BRACKET if kind == "bracket" else None)
    )
    return download(f"{state.name} {kind}.csv", "text/csv", write_csv(rows))

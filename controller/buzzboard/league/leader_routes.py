"""The leaders of a season or a tournament, wherever there is a desk."""

import asyncio

from aiohttp import web

from buzzboard.base.spreadsheets import write_csv
from buzzboard.league.leaders import (
    TOP,
    Leaders,
    Sums,
    TeamPage,
    forum_page,
    leader_rows,
    leaders,
    team_page,
    total_rows,
)
from buzzboard.league.routes import WHICH
from buzzboard.league.rules import Tournament
from buzzboard.league.service import Desk
from buzzboard.web.routing import FILE, Routes, choice, download

routes = Routes()


async def _summed(desk: Desk, request: web.Request) -> tuple[Tournament, Sums]:
    state = await desk.state_of(request.query.get("tournament"))
    return state, await desk.box_scores.sums(state)


@routes.add("GET /api/leaders", tournament=WHICH, figures=f"`best`, down to rank {TOP}, or `all`.")
async def best(desk: Desk, request: web.Request) -> Leaders:
    """The leading figures and the teams' totals, for rushing, passing, receiving, scoring, sacks and interceptions."""
    top = TOP if choice(request, "figures", ("best", "all")) == "best" else None
    return await asyncio.to_thread(leaders, *await _summed(desk, request), top)


@routes.add("GET /api/leaders/team", tournament=WHICH, team="Its name, or one that it had before.")
async def team(desk: Desk, request: web.Request) -> TeamPage:
    """One team's games and figures."""
    return await asyncio.to_thread(team_page, *await _summed(desk, request), request.query.get("team", ""))


@routes.add(
    "GET /api/leaders/export",
    gives=FILE,
    format="`leaders` or `totals` as CSV, or `page` for one web page with the standings and the results too.",
    tournament=WHICH,
)
async def export(desk: Desk, request: web.Request) -> web.Response:
    """The leaders as a file."""
    kind = choice(request, "format", ("leaders", "totals", "page"))
    state, sums = await _summed(desk, request)
    if kind == "page":
        page = await asyncio.to_thread(forum_page, state, sums)
        return download(f"{state.name} {state.format}.html", "text/html", page.encode(), state.rules["name"])
    content = await asyncio.to_thread(write_csv, leader_rows(sums) if kind == "leaders" else total_rows(sums))
    return download(f"{state.name} {kind}.csv", "text/csv", content, state.rules["name"])

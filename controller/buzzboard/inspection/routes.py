"""A table's routes for inspection."""

from functools import partial

from aiohttp import web
from typing_extensions import TypedDict

from buzzboard.base import name_key
from buzzboard.base.spreadsheets import write_csv
from buzzboard.health.service import Table
from buzzboard.inspection.rules import COMMANDS, Inspection, InspectionView, attempt_rows, view
from buzzboard.inspection.service import StationView
from buzzboard.inspection.storage import ListedInspection, find_inspection, list_inspections, standing_inspections
from buzzboard.store.records import Record
from buzzboard.web.routing import OneOf, Routes, body_json, download

routes = Routes()


class Inspections(TypedDict):
    inspections: list[ListedInspection]


class Certificate(InspectionView):
    started: str
    table: str
    superseded_by: str | None
    """The later inspection of the team that stands in this one's place."""


@routes.add("GET /api/inspection")
async def latest(table: Table, _: web.Request) -> StationView:
    """The latest inspection, and the count of weighings since the table started."""
    return table.inspector.view


@routes.add("POST /api/inspection", takes=OneOf("InspectionCommand", COMMANDS.values()))
async def command(table: Table, request: web.Request) -> StationView:
    """Enter one inspection command. The answer comes once it is on disk."""
    return await table.inspector.command(await body_json(request))


@routes.add("GET /api/inspections")
async def inspections(table: Table, _: web.Request) -> Inspections:
    """The results of the last 200 inspections, the latest first. All but a team's latest are `superseded`."""
    return {"inspections": await table.store.read(partial(list_inspections, table.history))}


async def _find(table: Table, request: web.Request) -> tuple[Record[Inspection], str]:
    return await table.store.read(partial(find_inspection, table.history, request.match_info["inspection_id"]))


@routes.add("GET /api/inspections/{inspection_id}")
async def inspection(table: Table, request: web.Request) -> Certificate:
    """One inspection, with every attempt."""
    record, started = await _find(table, request)
    standing = await table.store.read(partial(standing_inspections, table.history))
    stands = {name_key(it["team"]): it["inspection_id"] for it in standing}.get(name_key(record.state.team))
    return {
        **view(record.id, record.revision, record.state),
        "started": started,
        "table": table.id,
        "superseded_by": None if stands == record.id else stands,
    }


@routes.add("GET /api/inspections/{inspection_id}/export", gives="text/csv")
async def export(table: Table, request: web.Request) -> web.Response:
    """Every attempt of an inspection, as CSV."""
    state = (await _find(table, request))[0].state
    return download(f"{state.team} inspection.csv", "text/csv", write_csv(attempt_rows(state)), state.ruleset)

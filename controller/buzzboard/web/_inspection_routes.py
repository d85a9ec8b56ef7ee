"""A table's routes for inspection."""

import asyncio
import io
from functools import cache, partial

from aiohttp import web

from buzzboard.common._messages import Json
from buzzboard.common._spreadsheet import write_csv
from buzzboard.inspection import _view
from buzzboard.inspection._inspection import Inspection
from buzzboard.inspection._roster import TEMPLATE, check_roster
from buzzboard.table import _inspector
from buzzboard.table._table import Table
from buzzboard.web._routes import Routes, body_json, choice, download
from buzzboard.web._uploads import read_upload

routes = Routes()
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@routes.add("POST /api/rosters/read", takes="application/octet-stream", gives="Roster")
async def read(table: Table, request: web.Request) -> Json:
    """Read a CSV, TSV or xlsx roster of up to 1 MiB, and check it. Nothing is changed."""
    rows, problems = await read_upload(request, partial(check_roster, rules=table.rulesets.default.inspection))
    return {"rows": rows, "problems": problems}


@cache
def _template_workbook() -> bytes:
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for row in TEMPLATE:
        sheet.append([cell.removeprefix("#") or None for cell in row])
    for (cell,) in sheet.iter_rows(max_row=100, max_col=1):
        cell.number_format = "@"  # As text, 00 stays 00.
    book.save(file)
    return file.getvalue()


@routes.add("GET /api/rosters/template", gives="application/octet-stream", format="`csv` or `xlsx`.")
async def template(_: Table, request: web.Request) -> web.Response:
    """A roster to fill in."""
    if choice(request, "format", ("csv", "xlsx")) == "csv":
        return download("roster.csv", "text/csv", write_csv(TEMPLATE))
    return download("roster.xlsx", XLSX, await asyncio.to_thread(_template_workbook))


@routes.add("GET /api/inspection", gives="Station")
async def latest(table: Table, _: web.Request) -> Json:
    """The latest inspection, and the count of weighings since the table started."""
    return table.inspector.view


@routes.add("POST /api/inspection", takes="InspectionCommand", gives="Station")
async def command(table: Table, request: web.Request) -> Json:
    """Enter one inspection command. The answer comes once it is on disk."""
    return await table.inspector.command(await body_json(request))


@routes.add("GET /api/inspections", gives="Inspections")
async def inspections(table: Table, _: web.Request) -> Json:
    """The results of the last 200 inspections, the latest first."""
    return {"inspections": await table.store.submit(_inspector.listing)}


async def _stored(table: Table, request: web.Request) -> tuple[Inspection, str]:
    return await table.store.submit(partial(_inspector.stored, inspection_id=request.match_info["inspection_id"]))


@routes.add("GET /api/inspections/{inspection_id}", gives="Inspection")
async def inspection(table: Table, request: web.Request) -> Json:
    """One inspection, with every attempt."""
    state, started = await _stored(table, request)
    return _view.view(request.match_info["inspection_id"], state) | {"started": started, "table": table.settings.table}


@routes.add("GET /api/inspections/{inspection_id}/export", gives="text/csv")
async def export(table: Table, request: web.Request) -> web.Response:
    """Every attempt of an inspection, as CSV."""
    state, _ = await _stored(table, request)
    return download(f"{state.team} inspection.csv", "text/csv", write_csv(_view.attempt_rows(state)))

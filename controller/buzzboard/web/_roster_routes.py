"""A table's routes for rosters."""

import asyncio
import io
from functools import cache, partial

from aiohttp import web
from typing_extensions import TypedDict

from buzzboard.inspection import TEMPLATE, Problem, check_roster
from buzzboard.spreadsheets import Row, write_csv
from buzzboard.table import Table
from buzzboard.web._routes import FILE, Routes, choice, download
from buzzboard.web._uploads import read_upload

routes = Routes()
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Roster(TypedDict):
    rows: list[Row]
    problems: list[Problem]


@routes.add("POST /api/rosters/read", takes=FILE)
async def read(table: Table, request: web.Request) -> Roster:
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


@routes.add("GET /api/rosters/template", gives=FILE, format="`csv` or `xlsx`.")
async def template(_: Table, request: web.Request) -> web.Response:
    """A roster to fill in."""
    if choice(request, "format", ("csv", "xlsx")) == "csv":
        return download("roster.csv", "text/csv", write_csv(TEMPLATE))
    return download("roster.xlsx", XLSX, await asyncio.to_thread(_template_workbook))

"""A table's routes for rosters."""

import asyncio
import io
from functools import cache, partial

from aiohttp import web
from pydantic import Field
from typing_extensions import TypedDict

from buzzboard.base import Model, validate
from buzzboard.base.spreadsheets import Note, Row, write_csv
from buzzboard.health.service import Table
from buzzboard.inspection.rules import MAX_FIGURES, TEMPLATE, Problem, RosterRow, check_roster, problems
from buzzboard.rulesets.inspection_limits import InspectionRules
from buzzboard.web.routing import FILE, Routes, body_json, choice, download
from buzzboard.web.uploads import read_upload

routes = Routes()
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Roster(TypedDict):
    rows: list[Row]
    problems: list[Problem]
    notes: list[Note]


class RosterToCheck(Model):
    rows: tuple[RosterRow, ...] = Field(max_length=MAX_FIGURES)


class RosterProblems(TypedDict):
    problems: list[Problem]


def _rules(table: Table) -> InspectionRules:
    return table.inspector.rules


@routes.add("POST /api/rosters/read", takes=FILE)
async def read(table: Table, request: web.Request) -> Roster:
    """Read a CSV, TSV or xlsx roster of up to 1 MiB, and check it. Nothing is changed."""
    rows, found, notes = await read_upload(request, partial(check_roster, rules=_rules(table)))
    return {"rows": rows, "problems": found, "notes": notes}


@routes.add("POST /api/rosters/check", takes=RosterToCheck)
async def check(table: Table, request: web.Request) -> RosterProblems:
    """Check a roster's `rows`, as `open` takes them. Nothing is changed."""
    rows = [row.row() for row in validate(RosterToCheck, await body_json(request)).rows]
    return {"problems": await asyncio.to_thread(problems, rows, _rules(table))}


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

"""JSON Schemas for the feed, and OpenAPI for the HTTP API, from the types that the code itself uses.

The wrappers around those types are spelt out here. The tests hold a live table's answers and messages to the result.
"""

import re
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any, Literal, get_type_hints

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from buzzboard import __version__
from buzzboard.common._messages import Json
from buzzboard.common._sheets import Row
from buzzboard.inspection._commands import COMMANDS as INSPECTION_COMMANDS
from buzzboard.inspection._inspection import InspectionNotice
from buzzboard.inspection._roster import Problem
from buzzboard.inspection._view import InspectionResult
from buzzboard.inspection._weighing import Weighed
from buzzboard.rulesets._sports import SPORTS
from buzzboard.sport._commands import NewGame, PutAway, Reopen, Undo
from buzzboard.sport._protocol import GameReport, Offer, Sheet
from buzzboard.table import _board, _events, _station
from buzzboard.table._assignment import Assignment
from buzzboard.table._countdown import ClockView
from buzzboard.table._table import Health
from buzzboard.tournament._commands import COMMANDS as DESK_COMMANDS
from buzzboard.tournament._commands import Entrant
from buzzboard.tournament._view import TournamentView
from buzzboard.web import _desk_routes, _inspection_routes, _site_routes, _table_routes

ROUTES = [
    route
    for module in (_table_routes, _inspection_routes, _desk_routes, _site_routes)
    for route in module.routes
    if route.path.startswith("/api/")
]
TABLE_COMMANDS = {"new_game": NewGame, "undo": Undo, "reopen": Reopen, "put_away": PutAway}
EVENT_TYPES = [
    *(kind for sport in SPORTS.values() for kind in sport.event_types),
    *_events.EVENT_TYPES,
    Weighed,
    InspectionNotice,
]


def union(kinds: Iterable[Any]) -> Any:
    return reduce(or_, dict.fromkeys(kinds))


def shape(name: str, /, *bases: Any, **fields: Any) -> Any:
    """An object with the fields of its bases, which are dataclasses or typed dicts, and some more."""
    inherited = {key: kind for base in bases for key, kind in get_type_hints(base).items()}
    made = TypedDict(name, inherited | fields)
    made.__doc__ = next((base.__doc__ for base in bases), None)
    return made


STAMP = {"table": str, "journal_id": str, "seq": int}


def games(suffix: str = "", /, **more: Any) -> Any:
    return union(
        shape(f"{name.title()}Game{suffix}", sport.view_type, sport=Literal[name], game_id=str, revision=int, **more)
        for name, sport in SPORTS.items()
    )


Game = games(seq=int)
Result = games("Result", **STAMP)
BareGame = games("Snapshot")
Event = union(shape(kind.__name__, kind, time=str, **STAMP) for kind in EVENT_TYPES)
Slot = shape("Slot", label=str, row=int, cells=dict[str, str], exempt=bool, attempts=list[Weighed])
Inspection = shape(
    "Inspection", InspectionResult, revision=int, limit=str, slots=list[Slot], withdrawn=list[Slot], current=int | None,
    problems=list[Problem], checklist=list[shape("ChecklistItem", item=str, text=str, ok=bool)],
)  # fmt: skip

TOPICS = {
    "status": shape("Online", online=bool),
    "game": Game,
    "board": _board.BoardView,
    "clock": ClockView,
    "scale": _station.ScaleView,
    "health": Health,
    "events": Event,
    "box_score": shape("BoxScore", game_id=str, sheets=list[Sheet]),
    "results": Result,
    "undone": Result,
    "assignment": Assignment,
    "inspections": shape("InspectionReport", InspectionResult, **STAMP),
}

REQUESTS = {
    "Command": union(
        [*TABLE_COMMANDS.values(), *(model for sport in SPORTS.values() for model in sport.commands.values())]
    ),
    "BoardAction": union(_board.ACTIONS.values()),
    "ScaleAction": union(_station.ACTIONS.values()),
    "InspectionCommand": union(INSPECTION_COMMANDS.values()),
    "DeskCommand": union(DESK_COMMANDS.values()),
    "PairRequest": _site_routes.PairRequest,
}

ANSWERS = {
    kind.__name__: kind
    for kind in (
        shape("Failure", error=shape("Cause", code=str, message=str)),
        shape(
            "State",
            **STAMP,
            game=Game | None,
            assignment=Assignment | None,
            **{name: TOPICS[name] for name in ("board", "clock", "scale", "health")},
        ),
        shape("Events", events=list[Event]),
        shape("Accepted", seq=int, game=Game | None),
        shape("Preview", headline=str, events=list[Json], game=BareGame),
        shape(
            "Next", game=Game | None, offers=list[Offer], guide=Json, undo=str | None, when_clock_runs_out=Offer | None
        ),
        shape("BoardAnswer", board=_board.BoardView),
        shape("ScaleAnswer", scale=_station.ScaleView),
        shape("Rulesets", sports=list[str], rulesets=list[str], teams=list[str]),
        shape("Games", games=list[shape("PastGame", game=Game, started=str, was_final=bool)]),
        shape("GameRecord", game=BareGame, started=str, report=GameReport, events=list[Event]),
        shape("Roster", rows=list[Row], problems=list[Problem]),
        shape("Station", inspection=Inspection | None, passes=int, fails=int),
        shape("Inspections", inspections=list[shape("PastInspection", InspectionResult, started=str)]),
        Inspection,
        shape("Desk", tournament=TournamentView | None, revision=int, undo=str | None, rulesets=list[str]),
        shape("Entrants", teams=list[Entrant]),
        shape("About", version=str, table=str | None, pages=list[str]),
        shape("Tables", tables=list[shape("KnownTable", table=str, online=bool, clash=bool, game=Game | None)]),
        shape("PairingOffer", code=str, seconds=int, origin=str, link=str, qr=str),
        shape("Paired", token=str),
    )
}

FAILURES = {
    "400": "Malformed",
    "401": "No token, a wrong one, or a page of another origin",
    "404": "Not found",
    "409": "Refused; nothing has changed",
    "413": "Too large",
    "503": "The disk or the relay has failed",
}


def tidy(schema: Any, *, closed: bool) -> Any:
    """Drop the titles that only repeat a key. What we send may gain fields, so only requests are `closed`."""
    if isinstance(schema, list):
        return [tidy(item, closed=closed) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: tidy(value, closed=closed)
        for key, value in schema.items()
        if not (key == "title" and isinstance(value, str))
        and (closed or (key, value) != ("additionalProperties", False))
    }


def openapi() -> Json:
    inputs = [(name, "validation", TypeAdapter(kind)) for name, kind in REQUESTS.items()]
    inputs += [(name, "serialization", TypeAdapter(kind)) for name, kind in ANSWERS.items()]
    by_name, shared = TypeAdapter.json_schemas(inputs, ref_template="#/components/schemas/{model}")
    named = {name: schema for (name, _), schema in by_name.items()}
    components = {
        name: tidy(schema, closed=name not in ("Player", "TeamSheet", "Entrant"))
        for name, schema in (
            shared["$defs"] | {name: named[name] for name in REQUESTS if "anyOf" in named[name]}
        ).items()
    }

    def content(name: str) -> Json:
        if "/" in name:
            return {name: {}}
        return {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}

    paths: Json = {}
    for route in ROUTES:
        places = [{"name": name, "in": "path", "required": True} for name in re.findall(r"{(\w+)}", route.path)]
        places += [{"name": name, "in": "query", "description": text} for name, text in route.query.items()]
        operation: Json = {
            "summary": route.handler.__doc__,
            "parameters": [place | {"schema": {"type": "string"}} for place in places],
            "responses": {
                "200": {"description": "Done", "content": content(route.gives or "")},
                "default": {"$ref": "#/components/responses/Failure"},
            },
        }
        if route.takes:
            operation["requestBody"] = {"required": True, "content": content(route.takes)}
        if route.method == "POST" and not route.open:
            operation["security"] = [{"token": []}]
        paths.setdefault(route.path, {})[route.method.lower()] = operation
    failures = ". ".join(f"{status}: {text}" for status, text in FAILURES.items())
    return {
        "openapi": "3.1.0",
        "info": {"title": "Buzzboard", "version": __version__},
        "paths": paths,
        "components": {
            "schemas": components,
            "responses": {"Failure": {"description": failures, "content": content("Failure")}},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def files() -> dict[str, Json]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    topics = {
        f"schemas/{name}.json": dialect | tidy(TypeAdapter(kind).json_schema(mode="serialization"), closed=False)
        for name, kind in TOPICS.items()
    }
    return topics | {"openapi.json": openapi()}

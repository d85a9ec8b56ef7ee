"""The Rules page's routes, on a table and on an arena."""

import asyncio

from aiohttp import web
from typing_extensions import TypedDict

from buzzboard.base import Complaint, Json, Model, rules_called, validate
from buzzboard.rulesets._form import RuleField, form, problems
from buzzboard.rulesets.ruleset import read_ruleset_file
from buzzboard.rulesets.service import RulesetStore, RulesetsView, WholeRuleset
from buzzboard.rulesets.storage import COMMANDS
from buzzboard.web.routing import FILE, OneOf, Routes, body_json, download, read_upload

routes = Routes()


class DraftRuleset(Model):
    rules: Json
    """Shaped like a ruleset file."""


class RulesetProblems(TypedDict):
    problems: list[Complaint]


class ImportedRuleset(TypedDict):
    name: str | None
    rules: Json


@routes.add("GET /api/rules")
async def list_rulesets(store: RulesetStore, _: web.Request) -> RulesetsView:
    """Every ruleset, with where it comes from, and which is the usual one."""
    return store.view()


@routes.add("POST /api/rules", takes=OneOf("RulesetCommand", COMMANDS.values()))
async def command(store: RulesetStore, request: web.Request) -> RulesetsView:
    """Save, remove or put back a ruleset, or make one the usual. The answer comes once it is on disk."""
    return await store.command(await body_json(request))


@routes.add("GET /api/rules/form")
async def rules_form(_: RulesetStore, __: web.Request) -> RuleField:
    """Every key of a ruleset, with its title, its explanation and its limits."""
    return form()


@routes.add("GET /api/ruleset", name="The ruleset's name.")
async def ruleset(store: RulesetStore, request: web.Request) -> WholeRuleset:
    """One ruleset's values, and those of the one that it was copied from."""
    return store.details(request.query.get("name", ""))


@routes.add("GET /api/ruleset/export", gives=FILE, name="The ruleset's name.")
async def export(store: RulesetStore, request: web.Request) -> web.Response:
    """A ruleset as the TOML that `--rules` reads, with each value explained."""
    name, file = store.export(request.query.get("name", ""))
    return download(f"{rules_called(name)}.toml", "application/toml", file)


@routes.add("POST /api/ruleset/check", takes=DraftRuleset)
async def check(_: RulesetStore, request: web.Request) -> RulesetProblems:
    """What is wrong with each value of a ruleset. Nothing is changed."""
    return {"problems": await asyncio.to_thread(problems, validate(DraftRuleset, await body_json(request)).rules)}


@routes.add("POST /api/ruleset/read", takes=FILE)
async def read(_: RulesetStore, request: web.Request) -> ImportedRuleset:
    """Turn a ruleset's file into the fields of a `save_ruleset`. Nothing is changed."""
    name, rules = await read_upload(request, read_ruleset_file)
    return {"name": name, "rules": rules}

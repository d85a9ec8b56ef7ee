"""A table's routes for joining a hall."""

from typing import Annotated

from aiohttp import web
from pydantic import StringConstraints

from buzzboard.base import Model, validate
from buzzboard.hall.joiner import Joiner, JoinView
from buzzboard.web.routing import Routes, body_json

routes = Routes()


class HallAddress(Model):
    address: Annotated[str, StringConstraints(max_length=300)]
    """An IPv4 address or a host name, with the port if that is not 8080."""


@routes.add("GET /api/join", on_loop=True)
async def join_status(joiner: Joiner, _: web.Request) -> JoinView:
    """Which hall this table is in or has asked to join, and the halls that it last found."""
    return joiner.view()


@routes.add("POST /api/join/search")
async def search(joiner: Joiner, _: web.Request) -> JoinView:
    """Start looking for halls. A table that listens only on 127.0.0.1 finds none."""
    joiner.search()
    return joiner.view()


@routes.add("POST /api/join", takes=HallAddress)
async def join(joiner: Joiner, request: web.Request) -> JoinView:
    """Start asking a hall to let this table in. `GET /api/join` tells how that goes."""
    joiner.ask(validate(HallAddress, await body_json(request)).address)
    return joiner.view()


@routes.add("POST /api/join/leave")
async def leave(joiner: Joiner, _: web.Request) -> JoinView:
    """Start leaving the hall, or cancel the request to join."""
    joiner.leave()
    return joiner.view()

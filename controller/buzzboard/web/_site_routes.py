"""Routes that a table and an arena both have."""

import time
from dataclasses import dataclass
from typing import Annotated

from aiohttp import web
from pydantic import StringConstraints

from buzzboard import __version__
from buzzboard.arena._hall import Hall
from buzzboard.common._messages import Json, Model, validate
from buzzboard.web._live import stream
from buzzboard.web._pairing import CODE_LIFE_S, Pairing, pairing_link, public_host
from buzzboard.web._routes import Routes, body_json

routes = Routes()
HALL_PACE_S = 0.1


@dataclass(frozen=True, slots=True)
class Site:
    pairing: Pairing
    hall: Hall
    host: str
    port: int
    table: str | None
    """None on an arena."""
    pages: tuple[str, ...]
    """Besides the home page."""

    @property
    def origin(self) -> str:
        return f"http://{public_host(self.host)}:{self.port}"

    @property
    def link(self) -> str:
        return pairing_link(self.origin, "/console" if self.table else "/desk", self.pairing.token)


class PairRequest(Model):
    code: Annotated[str, StringConstraints(max_length=20)]


@routes.add("GET /api/about", gives="About")
async def about(site: Site, _: web.Request) -> Json:
    """The version, the pages served, and this table's id, which is null on an arena."""
    return {"version": __version__, "table": site.table, "pages": [f"/{name}" for name in site.pages]}


@routes.add("GET /api/tables", gives="Tables")
async def tables(site: Site, _: web.Request) -> Json:
    """Every table that the broker knows."""
    return {"tables": site.hall.listing()}


@routes.add("POST /api/pairing", gives="PairingOffer")
async def offer_pairing(site: Site, _: web.Request) -> Json:
    """Open a new short code, and give it with the pairing link and its QR code."""
    import segno

    code, qr = site.pairing.new_code(time.monotonic()), segno.make(site.link).svg_data_uri(scale=6, light="white")
    return {"code": code, "seconds": CODE_LIFE_S, "origin": site.origin, "link": site.link, "qr": qr}


@routes.add("POST /api/pair", takes="PairRequest", gives="Paired", open=True)
async def pair(site: Site, request: web.Request) -> Json:
    """Trade the short code for the token."""
    return {"token": site.pairing.redeem(validate(PairRequest, await body_json(request)).code, time.monotonic())}


@routes.add("GET /live/hall")
async def live_hall(site: Site, request: web.Request) -> web.StreamResponse:
    return await stream(request, site.hall.overview, pace_s=HALL_PACE_S)


@routes.add("GET /live/scoreboard")
async def live_scoreboard(site: Site, request: web.Request) -> web.StreamResponse:
    table = request.query.get("table") or site.table or next(iter(sorted(site.hall.tables)), "table1")
    return await stream(request, site.hall.bulletin, f"{table}/")

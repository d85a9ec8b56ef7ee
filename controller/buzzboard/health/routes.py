"""The routes that report on the whole table."""

from aiohttp import web
from typing_extensions import TypedDict

from buzzboard.base import Finding
from buzzboard.health.service import HealthMonitor, State
from buzzboard.web.routing import Routes

routes = Routes()


@routes.add("GET /api/state", on_loop=True)
async def state(monitor: HealthMonitor, _: web.Request) -> State:
    """The game, the board, the clock, the scale and the table's health."""
    return monitor.state()


class Findings(TypedDict):
    findings: list[Finding]


@routes.add("POST /api/settings/doctor")
async def doctor(monitor: HealthMonitor, _: web.Request) -> Findings:
    """What `buzzboard doctor` would find, from the table's own parts. It takes some seconds, and changes nothing."""
    return {"findings": await monitor.run_doctor()}

"""A table's routes for its Settings page. Even reading needs the token: they name this computer's ports and files."""

from aiohttp import web

from buzzboard.scale.calibration import CALIBRATION_ACTIONS
from buzzboard.settings.service import Change, SettingsService, SettingsView
from buzzboard.web.routing import OneOf, Routes, body_json

routes = Routes()


@routes.add("GET /api/settings", open=False)
async def settings(setup: SettingsService, _: web.Request) -> SettingsView:
    """The relay, the scale and the switches in use, what has fixed any, and the serial ports. It needs the token."""
    return await setup.view()


@routes.add("POST /api/settings", takes=Change)
async def change(setup: SettingsService, request: web.Request) -> SettingsView:
    """Choose the relay, the scale or how the switches behave, now and for later starts. 409 while the board runs."""
    await setup.change(await body_json(request))
    return await setup.view()


@routes.add("POST /api/settings/zero")
async def zero(setup: SettingsService, _: web.Request) -> SettingsView:
    """Zero the scale, and wait for its answer if it gives one."""
    await setup.zero()
    return await setup.view()


@routes.add("POST /api/settings/calibration", takes=OneOf("CalibrationAction", CALIBRATION_ACTIONS.values()))
async def calibration(setup: SettingsService, request: web.Request) -> SettingsView:
    """Take a step in calibrating the scale, or in checking it."""
    await setup.calibrate(await body_json(request))
    return await setup.view()


@routes.add("POST /api/settings/firmware")
async def firmware(setup: SettingsService, _: web.Request) -> SettingsView:
    """Do what `buzzboard flash` does, to the one Pico that is plugged in. The board cannot run meanwhile."""
    await setup.install_firmware()
    return await setup.view()

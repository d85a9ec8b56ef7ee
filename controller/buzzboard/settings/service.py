"""The Settings page's service. One change is made at a time, and none while the board runs."""

import asyncio
import math
import time

from buzzboard.base import Json, Malformed, Refusal, Unavailable, validate
from buzzboard.pico.flash import flash, only_pico
from buzzboard.scale.calibration import Calibrator
from buzzboard.settings._change import Change, changed
from buzzboard.settings._view import SettingsView, in_use
from buzzboard.settings.choices import keep_choices
from buzzboard.settings.devices import Devices
from buzzboard.settings.layers import LoadedSettings
from buzzboard.system.serial_ports import SerialPort, serial_ports

LISTING_LIFE_S = 1.0
FLASHING = "The Pico's firmware is being installed. Until that ends, the table has no relay and no scale."
NOT_KEPT = "The settings are in use, but could not be saved, so a restart would forget them. Make room, and save again."


class SettingsService:
    def __init__(self, devices: Devices, settings: LoadedSettings) -> None:
        self._devices = devices
        self._settings = settings
        self._calibrator = Calibrator(devices.scale)
        self._changing = asyncio.Lock()
        self._listing = asyncio.Lock()
        self._ports: list[SerialPort] = []
        self._listed = -math.inf
        self._flashing: asyncio.Task[None] | None = None

    async def view(self) -> SettingsView:
        ports, trouble = await self._plugged_in(LISTING_LIFE_S), self._devices.trouble
        return {
            **in_use(self._settings, ports, can_calibrate=self._devices.scale.can_calibrate),
            "trouble": trouble.as_json() if trouble else None,
            "calibration": self._calibrator.state,
        }

    async def change(self, data: Json) -> None:
        """A full disk does not stand in the way: a table whose relay has failed must still get to its cord switch."""
        change = validate(Change, data)
        async with self._changing:
            settings = changed(self._settings, change, await self._plugged_in(0))
            self._devices.require_board_off()
            self._require_no_calibration()
            await self._devices.use(settings)
            if settings.scale != self._settings.scale:
                self._calibrator.end()
            self._settings = settings
            try:
                await asyncio.to_thread(keep_choices, settings.folder, settings.layers.choices)
                if not self._has_lost_its_relay():
                    self._devices.trouble = None
            except OSError as error:
                message = f"The settings cannot be saved in {settings.folder}: {error.strerror}."
                self._devices.trouble = Unavailable("not_kept", message, plain=NOT_KEPT)

    async def install_firmware(self) -> None:
        """Whoever asks meanwhile gets the outcome of the copy that is under way."""
        if self._flashing is None or self._flashing.done():
            self._flashing = asyncio.create_task(self._flash())
        await asyncio.shield(self._flashing)

    async def _flash(self) -> None:
        async with self._changing:
            port = await asyncio.to_thread(only_pico)
            self._devices.require_board_off()
            self._require_no_calibration()
            trouble, self._devices.trouble = self._devices.trouble, Unavailable("flashing", FLASHING)
            try:
                async with self._devices.released():
                    await asyncio.to_thread(flash, port)
            finally:
                self._devices.trouble = trouble

    async def zero(self) -> None:
        self._devices.require_board_off()
        self._require_no_calibration()
        await self._devices.scale.ask("ZERO")

    async def calibrate(self, data: Json) -> None:
        if data.get("action") != "end":
            self._devices.require_board_off()
            if self._changing.locked():
                raise Refusal("changing", "The settings are being changed. Try again in a moment.")
        await self._calibrator.act(data)

    def _has_lost_its_relay(self) -> bool:
        """The kept settings could not be used at the start, and no relay has been chosen since."""
        trouble, layers = self._devices.trouble, self._settings.layers
        return isinstance(trouble, Malformed) and layers.choices.relay is None and not layers.holder("mode")

    def _require_no_calibration(self) -> None:
        if not self._devices.scale.scale.connected:
            self._calibrator.end()
        if self._calibrator.under_way:
            raise Refusal("calibrating", "The scale is being calibrated or checked. Finish that, or cancel it.")

    async def _plugged_in(self, no_older_than_s: float) -> list[SerialPort]:
        async with self._listing:
            if time.monotonic() - self._listed >= no_older_than_s:
                self._ports, self._listed = await asyncio.to_thread(serial_ports), time.monotonic()
            return self._ports

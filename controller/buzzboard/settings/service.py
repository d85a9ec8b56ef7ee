"""The Settings page's service. One change is made at a time, and none while the board runs."""

import asyncio
import math
import time

from buzzboard.base import Finding, Json, Malformed, Refusal, Unavailable, validate
from buzzboard.feed.broker import OwnBroker
from buzzboard.health.doctor import check_running_table
from buzzboard.health.service import Table
from buzzboard.pico.flash import flash, only_pico
from buzzboard.scale.calibration import Calibrator
from buzzboard.settings._change import Change, changed
from buzzboard.settings._view import SettingsView, in_use
from buzzboard.settings.choices import keep_choices
from buzzboard.settings.layers import LoadedSettings
from buzzboard.system.serial_ports import SerialPort, serial_ports

LISTING_LIFE_S = 1.0
FLASHING = "The Pico's firmware is being installed. Until that ends, the table has no relay and no scale."
NOT_KEPT = "The settings are in use, but could not be saved, so a restart would forget them. Make room, and save again."


class SettingsService:
    def __init__(self, table: Table, settings: LoadedSettings, broker: OwnBroker) -> None:
        self._table = table
        self._settings = settings
        self._broker = broker
        self._calibrator = Calibrator(table.station)
        self._changing = asyncio.Lock()
        self._listing = asyncio.Lock()
        self._ports: list[SerialPort] = []
        self._listed = -math.inf
        self._checking: asyncio.Task[list[Finding]] | None = None
        self._flashing: asyncio.Task[None] | None = None
        table.settings_trouble = settings.layers.trouble

    async def view(self) -> SettingsView:
        ports, trouble = await self._plugged_in(LISTING_LIFE_S), self._table.settings_trouble
        return {
            **in_use(self._settings, ports, can_calibrate=self._table.station.can_calibrate),
            "trouble": trouble.as_json() if trouble else None,
            "calibration": self._calibrator.state,
        }

    async def change(self, data: Json) -> None:
        """A full disk does not stand in the way: a table whose relay has failed must still get to its cord switch."""
        change = validate(Change, data)
        async with self._changing:
            settings = changed(self._settings, change, await self._plugged_in(0))
            self._require_rest()
            self._require_no_calibration()
            await self._table.use_devices(settings)
            if settings.scale != self._settings.scale:
                self._calibrator.end()
            self._settings = settings
            try:
                await asyncio.to_thread(keep_choices, settings.folder, settings.layers.choices)
                if not self._has_lost_its_relay():
                    self._table.settings_trouble = None
            except OSError as error:
                message = f"The settings cannot be saved in {settings.folder}: {error.strerror}."
                self._table.settings_trouble = Unavailable("not_kept", message, plain=NOT_KEPT)

    async def install_firmware(self) -> None:
        """Whoever asks meanwhile gets the outcome of the copy that is under way."""
        if self._flashing is None or self._flashing.done():
            self._flashing = asyncio.create_task(self._flash())
        await asyncio.shield(self._flashing)

    async def _flash(self) -> None:
        async with self._changing:
            port = await asyncio.to_thread(only_pico)
            self._require_rest()
            self._require_no_calibration()
            trouble, self._table.settings_trouble = self._table.settings_trouble, Unavailable("flashing", FLASHING)
            try:
                async with self._table.without_devices():
                    await asyncio.to_thread(flash, port)
            finally:
                self._table.settings_trouble = trouble

    async def zero(self) -> None:
        self._require_rest()
        self._require_no_calibration()
        await self._table.station.ask("ZERO")

    async def calibrate(self, data: Json) -> None:
        if data.get("action") != "end":
            self._require_rest()
            if self._changing.locked():
                raise Refusal("changing", "The settings are being changed. Try again in a moment.")
        await self._calibrator.act(data)

    async def check(self) -> list[Finding]:
        """Whoever asks during a check gets that one's findings."""
        if self._checking is None or self._checking.done():
            self._require_rest()
            self._checking = asyncio.create_task(check_running_table(self._table, self._broker))
        return await asyncio.shield(self._checking)

    def _has_lost_its_relay(self) -> bool:
        """The kept settings could not be used at the start, and no relay has been chosen since."""
        trouble, layers = self._table.settings_trouble, self._settings.layers
        return isinstance(trouble, Malformed) and layers.choices.relay is None and not layers.holder("mode")

    def _require_rest(self) -> None:
        if self._table.live.board.on:
            raise Refusal("running", "The board is running. Stop it first.")

    def _require_no_calibration(self) -> None:
        if not self._table.station.scale.connected:
            self._calibrator.end()
        if self._calibrator.under_way:
            raise Refusal("calibrating", "The scale is being calibrated or checked. Finish that, or cancel it.")

    async def _plugged_in(self, no_older_than_s: float) -> list[SerialPort]:
        async with self._listing:
            if time.monotonic() - self._listed >= no_older_than_s:
                self._ports, self._listed = await asyncio.to_thread(serial_ports), time.monotonic()
            return self._ports

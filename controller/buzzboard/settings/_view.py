"""The settings as the page is told of them."""

import os
from pathlib import Path

from typing_extensions import TypedDict

from buzzboard.base import Cause, write_json
from buzzboard.relay.settings import Switches, SwitchMode
from buzzboard.relay_process import Mode
from buzzboard.scale.calibration import Calibration
from buzzboard.scale.formats import FORMATS
from buzzboard.settings.layers import Fixed, LoadedSettings, SettingSource
from buzzboard.system.serial_ports import SerialPort, find_serial_port

SECRETS = ("token", "broker")
ON_THE_PAGE = (
    *("mode", "scale.port", "scale.format", "scale.baud", "scale.framing"),
    *("board.switch_mode", "board.switches", "board.lock_during_setup", "board.run_cap_seconds"),
)


class FixedBy(TypedDict):
    source: SettingSource
    where: str
    """The flag, the variable, or the config file's path."""


class FixedSetting(FixedBy):
    key: str
    value: str | None
    """Null for a secret."""


class RelaySetting(TypedDict):
    mode: Mode
    port: str | None
    has_pins: bool
    """This computer may be a Pi."""


class ScaleSetting(TypedDict):
    port: str | None
    format: str
    baud: int | None
    framing: str | None
    can_calibrate: bool


class SwitchSetting(TypedDict):
    switch_mode: SwitchMode
    switches: Switches
    lock_during_setup: bool
    run_cap_seconds: float


class ScaleFormat(TypedDict):
    name: str
    baud: int
    framing: str


class InUse(TypedDict):
    relay: RelaySetting
    scale: ScaleSetting
    switches: SwitchSetting
    ports: list[SerialPort]
    formats: list[ScaleFormat]
    fixed: list[FixedSetting]
    """All that a flag, the environment or the config file gave."""
    locked: dict[str, FixedBy]
    """The keys that cannot be changed here. `mode` stands for the relay and its port."""


class SettingsView(InUse):
    trouble: Cause | None
    """What is in use is not what is kept."""
    calibration: Calibration | None


def in_use(settings: LoadedSettings, ports: list[SerialPort], *, can_calibrate: bool) -> InUse:
    layers, scale, board = settings.layers, settings.scale, settings.board

    def as_listed(key: str, name: str | None) -> str | None:
        listed = find_serial_port(name, ports) if name and not layers.holder(key) else None
        return listed.name if listed else name

    return {
        "relay": {"mode": settings.mode, "port": as_listed("relay", settings.relay), "has_pins": _has_pins(settings)},
        "scale": {
            "port": as_listed("scale.port", scale.port),
            "format": scale.format,
            "baud": scale.baud,
            "framing": scale.framing,
            "can_calibrate": can_calibrate,
        },
        "switches": {
            "switch_mode": board.switch_mode,
            "switches": board.switches,
            "lock_during_setup": board.lock_during_setup,
            "run_cap_seconds": board.run_cap_seconds,
        },
        "ports": ports,
        "formats": [{"name": name, "baud": it.baud, "framing": it.framing} for name, it in FORMATS.items()],
        "fixed": [_shown(key, fixed) for key, fixed in sorted(layers.fixed.items())],
        "locked": {key: {"source": it.source, "where": it.where} for key in ON_THE_PAGE if (it := layers.holder(key))},
    }


def _shown(key: str, fixed: Fixed) -> FixedSetting:
    value = str(fixed.value) if isinstance(fixed.value, str | Path) else write_json(fixed.value)
    return {"key": key, "value": None if key in SECRETS else value, "source": fixed.source, "where": fixed.where}


def _has_pins(settings: LoadedSettings) -> bool:
    return settings.mode is Mode.GPIO or "GPIOZERO_PIN_FACTORY" in os.environ or Path("/proc/device-tree").exists()

"""A table's settings, and what each may be."""

import re
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Self

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, StringConstraints, model_validator

from buzzboard.board import WIRED, Control, Mode, Timing, Wiring
from buzzboard.common import Identifier, Malformed, Model, validate
from buzzboard.scale import Format, find_format
from buzzboard.system import read_toml


def _chip(value: object) -> int | str:
    """15, "15", "gpiochip15" and "/dev/gpiochip15" are one chip."""
    if isinstance(value, bool) or not isinstance(value, int | str) or not re.fullmatch(r"[^-\s].{0,31}", str(value)):
        raise ValueError('must be a number such as 15, or a label such as "pinctrl-rp1"')
    number = re.fullmatch(r"(?:(?:/dev/)?gpiochip)?([0-9]+)", str(value))
    return int(number[1]) if number else value


Pin = Annotated[int, Field(strict=True, ge=0, le=27)]
OptionalPin = Annotated[Pin | None, BeforeValidator(lambda value: None if value is False else value)]
Port = Annotated[int, Field(strict=True, ge=0, le=65535)]
Chip = Annotated[int | str, BeforeValidator(_chip)]
DelayMs = Annotated[float, Field(strict=True, ge=0, le=200)]
RunCap = Annotated[float, Field(strict=True, ge=0.1, le=120)]
Baud = Annotated[int, Field(strict=True, ge=110, le=1_000_000)]
Framing = Annotated[str, StringConstraints(pattern=r"^[78][NEO][12]$")]


def _usable_token(token: str) -> str:
    if not (0 < len(token) <= 200 and token.isascii() and token.isprintable() and token == token.strip()):
        raise ValueError("must be 1 to 200 plain ASCII characters, with no space at either end")
    return token


Token = Annotated[str, AfterValidator(_usable_token)]


class SwitchMode(StrEnum):
    HOLD = "hold"
    TOGGLE = "toggle"


class Switches(StrEnum):
    SHARED = "shared"
    PER_COACH = "per_coach"


class MqttEngine(StrEnum):
    AUTO = "auto"
    MOSQUITTO = "mosquitto"
    AMQTT = "amqtt"


class BoardSettings(Model):
    gpio_chip: Chip | None = None
    relay_pin: Pin = 17
    active_high: StrictBool = True
    heartbeat_pin: OptionalPin = 27
    home_pin: OptionalPin = 23
    away_pin: OptionalPin = 24
    stop_pin: OptionalPin = 25
    timed_pin: OptionalPin = 22
    switch_mode: SwitchMode = SwitchMode.HOLD
    switches: Switches = Switches.SHARED
    lock_during_setup: StrictBool = False
    run_cap_seconds: RunCap = 30
    on_delay_ms: DelayMs = 0
    off_delay_ms: DelayMs = 0

    @property
    def pins(self) -> dict[str, int]:
        return {name: pin for name, pin in self if name.endswith("_pin") and pin is not None}

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        owners: dict[int, str] = {}
        for name, pin in self.pins.items():
            if owners.setdefault(pin, name) != name:
                raise ValueError(f"uses GPIO {pin} for both {owners[pin]} and {name}")
        return self

    def wiring(self, mode: Mode) -> Wiring:
        inputs = {control.value: self.pins[f"{control}_pin"] for control in Control if f"{control}_pin" in self.pins}
        return Wiring(mode, self.relay_pin, self.active_high, self.heartbeat_pin, inputs, self.gpio_chip)

    def timing(self) -> Timing:
        toggle = self.switch_mode is SwitchMode.TOGGLE
        return Timing(self.run_cap_seconds * 1000, toggle, self.on_delay_ms - self.off_delay_ms)

    def warnings(self) -> list[str]:
        found = []
        for name, pin in self.pins.items():
            if pin in (14, 15):
                found.append(f"{name} is GPIO {pin}, the serial console, which chatters at boot. Choose another pin.")
            elif pin <= 1:
                found.append(f"{name} is GPIO {pin}, which is reserved for a HAT's EEPROM. Choose another pin.")
            elif pin <= 8 and name in ("relay_pin", "heartbeat_pin") and self.active_high:
                found.append(f"{name} is GPIO {pin}, which is pulled high at boot and can run the board. Use 16 to 27.")
        if not self.active_high:
            found.append(
                "An active-low relay can close for a moment at start-up, and while the Pi boots or is off. "
                "Prefer an active-high one."
            )
        return found


class ScaleSettings(Model):
    port: Annotated[str, StringConstraints(min_length=1)] | None = None
    format: str = "buzzboard"
    baud: Baud | None = None
    framing: Framing | None = None
    uncertainty_grams: Annotated[Decimal, Field(ge=0, le=1)] = Decimal("0.03")

    def chosen_format(self) -> Format:
        usual = find_format(self.format)
        return replace(usual, baud=self.baud or usual.baud, framing=self.framing or usual.framing)


class Settings(Model):
    table: Identifier = "table1"
    mode: Mode = Mode.GPIO
    relay: Annotated[str, StringConstraints(min_length=1)] | None = None
    """The Pico's port, which only the mode `pico` uses."""
    data: Path | None = None
    host: str = "127.0.0.1"
    port: Port | None = None
    mqtt_host: str = "127.0.0.1"
    mqtt_port: Port | None = None
    mqtt_engine: MqttEngine = MqttEngine.AUTO
    broker: str | None = Field(default=None, repr=False)
    token: Token | None = Field(default=None, repr=False)
    rules: Path | None = None
    board: BoardSettings = Field(default_factory=BoardSettings)
    scale: ScaleSettings = Field(default_factory=ScaleSettings)

    @model_validator(mode="before")
    @classmethod
    def _a_relay_implies_the_pico(cls, given: object) -> object:
        return {"mode": Mode.PICO} | given if isinstance(given, dict) and given.get("relay") else given

    @model_validator(mode="after")
    def _suits_a_pico(self) -> Self:
        if self.mode is Mode.PICO and self.relay is None:
            raise ValueError("the mode 'pico' needs the Pico's port, by 'relay' or --relay")
        if self.mode is Mode.PICO and self.relay == self.scale.port and self.scale.format != "buzzboard":
            raise ValueError("the scale is on the Pico's port, so its format must be 'buzzboard'")
        if self.mode is Mode.PICO and not self.board.active_high:
            raise ValueError("a Pico needs an active-high relay: an active-low one would run the board all the time")
        return self

    def wiring(self) -> Wiring:
        return replace(self.board.wiring(self.mode), port=self.relay if self.mode is Mode.PICO else None)

    @property
    def fixed_table(self) -> str | None:
        """The id, if a flag or the file gave it. A hall may not change that."""
        return self.table if "table" in self.model_fields_set else None

    @property
    def folder(self) -> Path:
        return (self.data or platformdirs.user_data_path("buzzboard")).expanduser().absolute()


def relay_wiring(config: Path | None) -> Wiring:
    """The outputs alone, from a config file that may have mistakes elsewhere."""
    saved = read_toml(config) if config else {}
    board = saved.get("board", {})
    # A key or a section that is not known may be one of the relay's, misspelt, and a wrong guess could turn it on.
    beside_the_point = set(BoardSettings.model_fields) - {"gpio_chip", "relay_pin", "active_high", "heartbeat_pin"}
    wanted = {key: value for key, value in saved.items() if key in ("mode", "relay") or _may_be_the_board(key, value)}
    if isinstance(board, dict):
        no_switches = {f"{control}_pin": False for control in WIRED}
        wanted["board"] = {key: value for key, value in board.items() if key not in beside_the_point} | no_switches
    try:
        settings = validate(Settings, wanted)
    except Malformed as error:
        raise Malformed(f"{config}: {error}") from None
    return settings.wiring()


def _may_be_the_board(key: str, value: object) -> bool:
    return key == "board" or key in BoardSettings.model_fields or (isinstance(value, dict) and key != "scale")

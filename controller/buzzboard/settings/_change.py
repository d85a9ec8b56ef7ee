"""Whether a change that the page asks for may be made, and the settings that it leads to."""

from functools import reduce

from pydantic import StrictBool

from buzzboard.base import Json, Malformed, Model, Refusal
from buzzboard.settings.choices import Choices, RelayChoice, ScaleChoice, SwitchChoice
from buzzboard.settings.layers import LoadedSettings
from buzzboard.system.serial_ports import SerialPort, find_serial_port, is_serial_device

ONE_USE = (
    "That port cannot be both the relay's Pico and a balance. For a scale on the Pico, choose Buzzboard's own make."
)
ACTIVE_LOW = (
    "The config file says that the relay is active low. On a Pico, such a relay would run the board all the time."
)


class Change(Model):
    """What is left out stays as it is."""

    relay: RelayChoice | None = None
    scale: ScaleChoice | None = None
    switches: SwitchChoice | None = None
    is_pico: StrictBool = False
    """Vouches for a relay's port that is not a Pico by its USB id."""


def changed(settings: LoadedSettings, change: Change, ports: list[SerialPort]) -> LoadedSettings:
    """Raises `Refusal`."""
    _require_free(settings, change)
    kept, relay, scale = settings.layers.choices, change.relay, change.scale
    if relay and relay.port and relay.port != settings.relay:
        relay = relay.model_copy(update={"port": _pico_named(relay.port, ports, vouched=change.is_pico)})
    if relay and relay.mode == "pico" and not settings.board.active_high:
        raise Refusal("active_low", ACTIVE_LOW)
    if scale and scale.port and scale.port != settings.scale.port:
        scale = scale.model_copy(update={"port": _port_named(scale.port, ports)})
    if moved := _where_the_pico_has_moved(kept, relay or scale, ports):
        relay, scale = relay or RelayChoice(mode="pico", port=moved), scale or ScaleChoice(port=moved)
    switches = kept.switches
    if change.switches:
        switches = (switches or SwitchChoice()).model_copy(update=change.switches.model_dump(exclude_none=True))
    try:
        new = settings.layers.choosing(Choices(relay=relay or kept.relay, scale=scale or kept.scale, switches=switches))
    except Malformed as error:
        raise Refusal("port_taken", error.message, plain=ONE_USE) from None
    if _has_a_balance_on_the_picos_port(new, ports):
        raise Refusal("port_taken", ONE_USE)
    return new


def _where_the_pico_has_moved(
    kept: Choices, choice: RelayChoice | ScaleChoice | None, ports: list[SerialPort]
) -> str | None:
    """One Pico that is both relay and scale may have another name in another USB socket. It keeps both of its jobs."""
    old = kept.relay.port if kept.relay else None
    has_gone = old and kept.scale and kept.scale.port == old and find_serial_port(old, ports) is None
    return choice.port if has_gone and choice and _is_a_pico(choice.port, ports) else None


def _is_a_pico(name: str | None, ports: list[SerialPort]) -> bool:
    listed = find_serial_port(name, ports) if name else None
    return bool(listed and listed.pico)


def _require_free(settings: LoadedSettings, change: Change) -> None:
    """A fixed value may be sent back as it is."""
    asked: Json = {"scale.port": None} if change.scale else {}
    for part in (change.relay, change.scale, change.switches):
        asked |= part.as_keys() if part else {}
    for key, value in asked.items():
        if (holder := settings.layers.holder(key)) and value != reduce(getattr, key.split("."), settings):
            plain = "That was fixed when Buzzboard was started, so it cannot be changed here."
            raise Refusal("fixed", f"'{key}' is fixed by {holder.where}", plain=plain)


def _port_named(name: str, ports: list[SerialPort]) -> str:
    if listed := find_serial_port(name, ports):
        return listed.name
    if not is_serial_device(name):
        raise Refusal("no_such_port", f"There is no serial port called {name}. Check that it is plugged in.")
    return name


def _pico_named(name: str, ports: list[SerialPort], *, vouched: bool) -> str:
    name = _port_named(name, ports)
    if not (vouched or _is_a_pico(name, ports)):
        raise Refusal(
            "not_a_pico",
            f"{name} is not a Pico by its USB id. If it is one, say so with 'is_pico'.",
            plain="That port does not look like a Pico. If you are sure that it is one, tick the box.",
        )
    return name


def _has_a_balance_on_the_picos_port(settings: LoadedSettings, ports: list[SerialPort]) -> bool:
    """Under another name for it."""
    pico, scale = settings.wiring().port, settings.scale
    listed = pico and find_serial_port(pico, ports)
    return bool(listed and scale.port and scale.format != "buzzboard" and listed == find_serial_port(scale.port, ports))

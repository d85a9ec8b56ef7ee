"""The serial ports that are plugged in, by the system's listing alone. None is opened."""

import os
import re
import stat
from dataclasses import dataclass
from pathlib import Path

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

PICO_USB_ID = (0x2E8A, 0x0005)
"""Raspberry Pi's number, and the one that it has given to MicroPython."""
LASTING_NAMES = Path("/dev/serial/by-id")
# Not /dev/tty1, /dev/pts/0 or macOS's /dev/ttys001, which are somebody's terminal.
_SERIAL_DEVICE = re.compile(r"/dev/(tty(?!s[0-9])[A-Za-z]+[0-9]+|rfcomm[0-9]+|(cu|tty)\.[^/]+)")
_UNLISTED_COM_PORT = re.compile(r"COM[0-9]+")


@dataclass(frozen=True, slots=True)
class SerialPort:
    name: str
    """One that survives replugging, where the system has one."""
    device: str
    label: str
    pico: bool


def serial_ports() -> list[SerialPort]:
    """USB ones first."""
    lasting = {os.path.realpath(link): str(link) for link in LASTING_NAMES.glob("*")}
    return [
        SerialPort(lasting.get(it.device, it.device), it.device, _label(it), (it.vid, it.pid) == PICO_USB_ID)
        for it in sorted(sorted(list_ports.comports()), key=lambda it: it.vid is None)
    ]


def find_serial_port(name: str, ports: list[SerialPort]) -> SerialPort | None:
    """By any of its names."""
    device = _device(name)
    return next((it for it in ports if name == it.name or device == _device(it.device)), None)


def is_serial_device(name: str) -> bool:
    """For a port that the listing leaves out. Windows keeps the names of COM ports for nothing else."""
    if os.name == "nt":
        return bool(_UNLISTED_COM_PORT.fullmatch(name))
    try:
        return bool(_SERIAL_DEVICE.fullmatch(os.path.realpath(name))) and stat.S_ISCHR(Path(name).stat().st_mode)
    except OSError:
        return False


def _device(name: str) -> str:
    """macOS has a cu and a tty for each device."""
    return os.path.realpath(name).replace("/dev/tty.", "/dev/cu.") if name.startswith("/") else name.upper()


def _label(port: ListPortInfo) -> str:
    short_name = port.device.removeprefix("/dev/")
    if (port.vid, port.pid) == PICO_USB_ID:
        words = "Raspberry Pi Pico"
    else:
        words = (port.product or port.description).removesuffix(f"({short_name})").strip()
    return f"{'Serial port' if words in ('', 'n/a', short_name) else words} ({short_name})"

"""Copies our firmware to a Pico. This module chooses and tests the port, and mpremote does the copying.

Left to choose, mpremote takes the first USB serial port that opens, even a balance's, and says "no device found" of a
Pico that is in use.
"""

import subprocess
import sys
from pathlib import Path

import serial
from serial.tools import list_ports

from buzzboard.base import Unavailable
from buzzboard.pico.framing import BAUD
from buzzboard.system.serial_ports import explain_port_error, serial_ports

_PACKAGED_FIRMWARE = Path(__file__).with_name("firmware")
FIRMWARE = _PACKAGED_FIRMWARE if _PACKAGED_FIRMWARE.is_dir() else Path(__file__).parents[3] / "firmware"
_REMOVE_MAIN = "import os\nif 'main.py' in os.listdir(): os.remove('main.py')"
TIMEOUT_S = 50
"""Less than the minute for which the firmware keeps its watchdog fed."""
NO_PICO = "No Pico was found. Check that it has MicroPython, and a cable that carries data."
FAILED = "The Pico did not take the firmware. Unplug it, plug it in, and try again. Has it got MicroPython?"


def only_pico() -> str:
    picos = [port.device for port in serial_ports() if port.pico]
    if not picos:
        raise Unavailable("no_pico", f"{NO_PICO} --port can name it.", plain=NO_PICO)
    if len(picos) > 1:
        message = f"There are Picos on {' and '.join(picos)}. Choose one, as in: buzzboard flash --port {picos[0]}"
        raise Unavailable("no_pico", message, plain="There are several Picos. Unplug all but one.")
    return picos[0]


def flash(port: str) -> None:
    """Copy the firmware, keeping the calibration. A running table holds the port, so this cannot overlap a run."""
    port = _resolve_port(port)
    _check_free(port)
    # main.py is removed first and copied last, so an interrupted copy leaves nothing that starts by itself.
    names = sorted((file.name for file in FIRMWARE.glob("*.py")), key=lambda name: (name == "main.py", name))
    copies = [word for name in names for word in ("cp", name, f":{name}", "+")]
    # Without `resume`, a soft reset ends the timer that feeds the watchdog, and the Pico restarts in mid-copy.
    command = [sys.executable, "-P", "-m", "mpremote", "connect", f"port:{port}", "resume"]
    command += ["exec", _REMOVE_MAIN, *copies, "reset"]
    try:
        subprocess.run(
            command, cwd=FIRMWARE, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT_S, check=True
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        last_line = (error.stderr or b"no answer").decode(errors="replace").strip().rpartition("\n")[2]
        raise Unavailable("not_flashed", f"{FAILED} ({last_line})", plain=FAILED) from None


def _resolve_port(port: str) -> str:
    """Also accepts mpremote's forms: "auto", "id:SERIAL" and "port:PATH"."""
    if port == "auto":
        return only_pico()
    if port.startswith("id:"):
        return next((it.device for it in list_ports.comports() if f"id:{it.serial_number}" == port), port)
    return port.removeprefix("port:")


def _check_free(port: str) -> None:
    try:
        serial.serial_for_url(port, BAUD, exclusive=True).close()
    except (OSError, ValueError) as error:
        why = explain_port_error(port, error, "Pico")
        advice = " Stop the table, then try again." if "in use" in why.plain else ""
        raise Unavailable("no_pico", f"{why.fault}{advice}", plain=why.plain) from None

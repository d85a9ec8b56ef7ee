"""`make flash`: copies the firmware to a Pico with mpremote.

Left to choose, mpremote takes the first USB serial port that opens, even a balance's, and says "no device found" of a
Pico that is in use. So the port is chosen and tried here.
"""

import errno
import subprocess
import sys
from pathlib import Path

import serial
from serial.tools.list_ports import comports

from buzzboard.scale import failed

FIRMWARE = Path(__file__).parents[1] / "firmware"
RASPBERRY_PI_USB_VENDOR = 0x2E8A


def only_pico() -> str:
    picos = sorted(port.device for port in comports() if port.vid == RASPBERRY_PI_USB_VENDOR)
    if not picos:
        sys.exit("No Pico was found. Check that it has MicroPython and a cable that carries data, or give its PORT.")
    if len(picos) > 1:
        sys.exit(f"There are Picos on {' and '.join(picos)}. Choose one, as in: make flash PORT={picos[0]}")
    return picos[0]


def check_free(port: str) -> None:
    try:
        serial.serial_for_url(port, 115200, exclusive=True).close()
    except OSError as error:
        in_use = error.errno in (errno.EAGAIN, errno.EBUSY)
        advice = " Stop the table, then try again. On a Pi: sudo systemctl stop buzzboard" if in_use else ""
        sys.exit(f"{failed(port, error).fault}{advice}")


def flash(port: str = "auto") -> int:
    port = only_pico() if port == "auto" else port.removeprefix("port:")
    if not port.startswith("id:"):  # A serial number, which mpremote looks up.
        check_free(port)
    files = sorted(map(str, FIRMWARE.glob("*.py")))
    # Without `resume`, a soft reset ends the timer that feeds the watchdog, and the Pico restarts in mid-copy.
    command = [sys.executable, "-m", "mpremote", "connect", port, "resume", "cp", *files, ":", "+", "reset"]
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(flash(*sys.argv[1:]))

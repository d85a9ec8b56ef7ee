"""Opening a serial port, cutting its bytes into lines, and explaining its faults alike on every platform."""

import errno
import re
from dataclasses import dataclass

import serial

from buzzboard.system.native import TerminalError

SERIAL_ERRORS = (OSError, ValueError, TerminalError)
"""All that opening, reading or writing a serial port can raise."""
MAX_LINE_BYTES = 160
"""A longer line is cut one byte after this, which shows that it was too long."""
RETRY_S = 0.5
READ_TIMEOUT_S = 0.05
PACE_S = 0.01
MAX_READ_BYTES = 256
"""With `PACE_S`, a limit on the rate: a port that floods cannot starve the table."""

# For a COM port pyserial gives no number, only the repr of Windows' error, which ends with its code.
_COM_PORT_FAULT = re.compile(r"could not open port .*, (\d+)\)")
_WINDOWS_CODES = {
    2: errno.ENOENT,  # ERROR_FILE_NOT_FOUND
    3: errno.ENOENT,  # ERROR_PATH_NOT_FOUND
    5: errno.EBUSY,  # ERROR_ACCESS_DENIED, which a COM port answers while another program has it
    32: errno.EBUSY,  # ERROR_SHARING_VIOLATION
}


def serial_errno(error: Exception) -> int:
    """Why a serial port failed, as Linux would number it, or 0."""
    if found := _COM_PORT_FAULT.fullmatch(str(error)):
        return _WINDOWS_CODES.get(int(found[1]), 0)
    return getattr(error, "errno", None) or 0


# Seven data bits and a parity bit, read as eight, leave the top bit set on some bytes.
_SEVEN_BITS = bytes(byte & 0x7F for byte in range(256))
_FRAMING = b"\x02\x03\x06\x11\x13"  # STX, ETX, ACK, XON and XOFF


class LineSplitter:
    def __init__(self) -> None:
        self._partial = b""
        self._after_cr = False

    @property
    def mid_line(self) -> bool:
        return bool(self._partial)

    @property
    def partial(self) -> str:
        return self._partial.decode("ascii")

    def feed(self, data: bytes) -> list[str]:
        """A line ends in CR, LF or both."""
        data = data.translate(_SEVEN_BITS).translate(None, _FRAMING)
        if not data:
            return []
        fresh = data.removeprefix(b"\n") if self._after_cr else data
        self._after_cr = data.endswith(b"\r")
        *lines, partial = (self._partial + fresh.replace(b"\r\n", b"\n").replace(b"\r", b"\n")).split(b"\n")
        self._partial = partial[: MAX_LINE_BYTES + 1]
        return [line[: MAX_LINE_BYTES + 1].decode("ascii") for line in lines]


_IN_USE = "is in use by another program"
_ADVICE = {
    errno.ENOENT: (
        "is not there. Check the cable; 'buzzboard scale ports' lists what is plugged in",
        "is not there. Check that it is plugged in and switched on",
    ),
    errno.EACCES: (
        "may not be opened by this user. Add the user to the 'dialout' group",
        "is plugged in, but this computer does not let Buzzboard use it. Buzzboard's doctor says how to allow it",
    ),
    errno.EAGAIN: (_IN_USE, _IN_USE),
    errno.EBUSY: (_IN_USE, _IN_USE),
}
"""For a terminal, and for a page."""


@dataclass(frozen=True, slots=True)
class PortStatus:
    """The port has opened (no `fault`), or has failed."""

    fault: str | None
    plain: str = ""
    """The fault, for a page."""


def explain_port_error(url: str, error: Exception, device: str = "scale") -> PortStatus:
    otherwise = f"cannot be read ({error}). Check the cable", "cannot be read. Check its cable"
    exact, plain = _ADVICE.get(serial_errno(error), otherwise)
    return PortStatus(f"The {device}'s port {url} {exact}.", f"The {device} {plain}.")


def connect(url: str, baud: int, framing: str) -> serial.Serial:
    def framed(framing: str) -> serial.Serial:
        return serial.serial_for_url(
            url, baud, int(framing[0]), framing[1], int(framing[2]),
            timeout=READ_TIMEOUT_S, write_timeout=0.1, exclusive=True,
        )  # fmt: skip

    try:
        return framed(framing)
    except TerminalError:  # A pty has no parity. Eight bits read the same, once the top one is masked.
        return framed("8N1")

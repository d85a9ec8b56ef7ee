"""pyserial's faults, in the same terms on every platform."""

import errno
import re

from buzzboard.native import TerminalError

SERIAL_ERRORS = (OSError, ValueError, TerminalError)
"""All that opening, reading or writing a serial port can raise."""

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

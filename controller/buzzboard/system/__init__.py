"""What the services need of the machine: files, ports, processes, and fan-out to slow readers."""

from buzzboard.system._bulletin import Bulletin, Post, Reader
from buzzboard.system._confined import confined
from buzzboard.system._connections import MOST_FILES, ConnectionLimit, Shares, share_files
from buzzboard.system._files import MAX_FILE_BYTES, parse_toml, read_file, read_toml
from buzzboard.system._intervals import USUAL_INTERVALS, Intervals
from buzzboard.system._loop import run_async, when_asked_to_stop
from buzzboard.system._ports import listen, reachable
from buzzboard.system._saving import flush_folder, write_new, write_private
from buzzboard.system._serial import SERIAL_ERRORS, serial_errno
from buzzboard.system._serial_ports import SerialPort, find_serial_port, is_serial_device, serial_ports
from buzzboard.system._systemd import WATCHDOG_S, notify_systemd

__all__ = [
    "MAX_FILE_BYTES",
    "MOST_FILES",
    "SERIAL_ERRORS",
    "USUAL_INTERVALS",
    "WATCHDOG_S",
    "Bulletin",
    "ConnectionLimit",
    "Intervals",
    "Post",
    "Reader",
    "SerialPort",
    "Shares",
    "confined",
    "find_serial_port",
    "flush_folder",
    "is_serial_device",
    "listen",
    "notify_systemd",
    "parse_toml",
    "reachable",
    "read_file",
    "read_toml",
    "run_async",
    "serial_errno",
    "serial_ports",
    "share_files",
    "when_asked_to_stop",
    "write_new",
    "write_private",
]

"""Network and serial ports."""

import sys

assert sys.platform != "win32"

import contextlib
import errno
import resource
import socket
import termios

TerminalError = termios.error
"""What pyserial lets through when a port will not take a setting. It is no `OSError`."""
PORT_TAKEN = (errno.EADDRINUSE,)
"""The errors of `open_listener` for which another port may serve."""


def open_listener(host: str, port: int, family: socket.AddressFamily, backlog: int) -> socket.socket:
    return socket.create_server((host, port), family=family, backlog=backlog)


def allow_connections(wanted: int) -> int:
    """Raise this process's limit on open files and sockets to `wanted`, if it may. Gives the limit that it then has."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, most = (sys.maxsize if limit == resource.RLIM_INFINITY else limit for limit in (soft, hard))
    if allowed < (wanted := min(wanted, most)):
        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return wanted
    return allowed

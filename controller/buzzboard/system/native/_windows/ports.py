"""Network and serial ports."""

import sys

assert sys.platform == "win32"

import errno
import socket

PORT_TAKEN = (errno.EADDRINUSE, errno.EACCES)
"""Access is denied to a port that a program holds exclusively, or that Hyper-V has reserved."""
_FD_SETSIZE = 512
_OVERLAPPING = {socket.AF_INET: ("0.0.0.0", "127.0.0.1"), socket.AF_INET6: ("::", "::1")}


class TerminalError(Exception):
    """Never raised: here every fault of pyserial's is an `OSError`."""


def open_listener(host: str, port: int, family: socket.AddressFamily, backlog: int) -> socket.socket:
    """Windows lets one program listen on every address and another on 127.0.0.1, at the same port.

    A table would then reach another's broker in place of its own, so both addresses are tried first. Neither option is
    set: SO_REUSEADDR would take a port that is in use, and SO_EXCLUSIVEADDRUSE would refuse ours just after a restart.
    """
    everywhere, loopback = _OVERLAPPING[family]
    for address in (everywhere, loopback) if host in ("", everywhere) else (everywhere,):
        with socket.socket(family) as trial:
            trial.bind((address, port))
    return socket.create_server((host, port), family=family, backlog=backlog)


def allow_connections(wanted: int) -> int:
    """With one more, `select` raises, and the event loop ends."""
    return _FD_SETSIZE

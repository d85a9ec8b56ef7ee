"""Ports that stay free until a test's server takes them, and while it restarts, whatever runs beside the test.

The system gives port 0 and outgoing connections a number from 32768 up, so one of those can be taken the moment that it
is let go. These lie below. Each process has a block of its own, which it claims by holding the block's first port.
"""

import contextlib
import itertools
import socket
import threading

BLOCKS = range(20000, 32000, 400)
_turn = threading.Lock()


def _bound(port):
    """A socket on that port, or None if it is in use."""
    with contextlib.suppress(OSError):
        return socket.create_server(("127.0.0.1", port))
    return None


def _own_ports():
    with next(filter(None, map(_bound, BLOCKS))) as claim:
        first = claim.getsockname()[1]
        for port in itertools.cycle(range(first + 1, first + BLOCKS.step)):
            if probe := _bound(port):
                probe.close()
                yield port


_ports = _own_ports()


def free_port():
    with _turn:
        return next(_ports)


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

"""Listening on a port, or on the next one that is free."""

import socket

from buzzboard.common import Unavailable
from buzzboard.native import PORT_TAKEN, open_listener

TRIES = 50
BACKLOG = 1024


def listen(host: str, chosen: int | None, default: int, flag: str) -> socket.socket:
    """A port that the user chose must be free; the default gives way. `flag` names the way to choose one."""
    port = default if chosen is None else chosen
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(port, port + (TRIES if chosen is None else 1)):
        try:
            server = open_listener(host, candidate, family, BACKLOG)
        except OSError as error:
            if error.errno not in PORT_TAKEN:
                raise Unavailable("cannot_listen", f"Cannot listen on {host}, port {candidate}: {error}.") from None
        else:
            # Connections inherit this. asyncio would set it too, but only on sockets that it made itself.
            server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return server
    raise Unavailable("port_taken", f"Port {port} on {host} is taken. Choose another with {flag}.")


def reachable(host: str) -> str:
    """The address at which this machine reaches its own server on `host`."""
    return {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)

"""Viewers on bare sockets."""

import resource
import socket

from tests.rig.tools import BUZZBOARD

HANDSHAKE = (
    "GET {} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
USUAL_FILE_LIMIT = ("sh", "-c", 'ulimit -n 1024 && exec "$@"', "sh", *BUZZBOARD)
"""A launcher."""


def connection(port, first_words=b""):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 4096)), hard))
    opened = socket.create_connection(("127.0.0.1", port), timeout=15)
    opened.sendall(first_words)
    return opened


def knock(port, path="/live/scoreboard"):
    """A connection that has asked for a live socket, and the status that it got."""
    opened = connection(port, HANDSHAKE.format(path).encode())
    return opened, int(opened.recv(64).split()[1])


def viewer(port, path="/live/scoreboard"):
    opened, status = knock(port, path)
    assert status == 101
    return opened

"""Messages to systemd, which starts and watches a table on a Pi. See sd_notify(3)."""

import contextlib
import os
import socket
import sys

WATCHDOG_S = 1.0
"""The interval between messages to systemd's watchdog."""


def notify_systemd(message: str) -> None:
    """Does nothing unless systemd is listening."""
    if sys.platform == "linux" and (address := os.environ.get("NOTIFY_SOCKET")):
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.sendto(message.encode(), socket.MSG_DONTWAIT, "\0" + address[1:] if address[0] == "@" else address)

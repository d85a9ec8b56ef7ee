"""Where a data folder's table is running. Its port is not always the usual one, so it leaves a note."""

import contextlib
import http.client
import json
from collections.abc import Callable, Iterator
from pathlib import Path

from buzzboard.system.files import write_private
from buzzboard.system.sockets import reachable

NOTE = "running-at"
ANSWER_S = 2


@contextlib.contextmanager
def noting_address(folder: Path) -> Iterator[Callable[[str, int], None]]:
    """For whoever holds the folder's lock. Gives a function to call with the host and the port, once it listens."""

    def note(host: str, port: int) -> None:
        with contextlib.suppress(OSError):  # A full disk must not stop a table.
            write_private(folder / NOTE, f"{host} {port}\n")

    def forget() -> None:
        with contextlib.suppress(OSError):
            (folder / NOTE).unlink()

    forget()  # A table that was killed has left its own.
    try:
        yield note
    finally:
        forget()


def running_at(folder: Path) -> tuple[str, int] | None:
    """The host that it listens on, and its port, if it answers there."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError, http.client.HTTPException):
        host, port = (folder / NOTE).read_text("utf-8").rstrip().rsplit(" ", 1)
        with contextlib.closing(http.client.HTTPConnection(reachable(host), int(port), timeout=ANSWER_S)) as server:
            server.request("GET", "/api/about")
            if json.load(server.getresponse())["table"]:
                return host, int(port)
    return None

"""Where a data folder's table is running. Its port is not always the usual one, so it leaves a note."""

import contextlib
import http.client
import json
from collections.abc import Callable, Iterator
from pathlib import Path

from buzzboard.system.files import write_private
from buzzboard.system.sockets import reachable

FILE_NAME = "running-at"
ANSWER_S = 2


@contextlib.contextmanager
def address_file(folder: Path) -> Iterator[Callable[[str, int], None]]:
    """For whoever holds the folder's lock. Gives a function to call with the host and the port, once it listens."""

    def write(host: str, port: int) -> None:
        with contextlib.suppress(OSError):  # A full disk must not stop a table.
            write_private(folder / FILE_NAME, f"{host} {port}\n")

    def remove() -> None:
        with contextlib.suppress(OSError):
            (folder / FILE_NAME).unlink()

    remove()  # A table that was killed has left its own.
    try:
        yield write
    finally:
        remove()


def running_at(folder: Path) -> tuple[str, int] | None:
    """The host that it listens on, and its port, if it answers there."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError, http.client.HTTPException):
        host, port = (folder / FILE_NAME).read_text("utf-8").rstrip().rsplit(" ", 1)
        with contextlib.closing(http.client.HTTPConnection(reachable(host), int(port), timeout=ANSWER_S)) as server:
            server.request("GET", "/api/about")
            if json.load(server.getresponse())["table"]:
                return host, int(port)
    return None

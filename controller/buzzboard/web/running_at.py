"""A file in the data folder that says where its table is listening, since the port is not always the default."""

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
    """Yields a function that writes the file, which is removed on exit. The caller must hold the folder's lock."""

    def write(host: str, port: int) -> None:
        with contextlib.suppress(OSError):  # A full disk must not stop a table.
            write_private(folder / FILE_NAME, f"{host} {port}\n")

    def remove() -> None:
        with contextlib.suppress(OSError):
            (folder / FILE_NAME).unlink()

    remove()  # A table that was killed may have left the file behind.
    try:
        yield write
    finally:
        remove()


def running_at(folder: Path) -> tuple[str, int] | None:
    """The host and port of the folder's table, or None if no table answers there."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError, http.client.HTTPException):
        host, port = (folder / FILE_NAME).read_text("utf-8").rstrip().rsplit(" ", 1)
        with contextlib.closing(http.client.HTTPConnection(reachable(host), int(port), timeout=ANSWER_S)) as server:
            server.request("GET", "/api/about")
            if json.load(server.getresponse())["table"]:
                return host, int(port)
    return None

"""A table's calls to a hall."""

import asyncio
import contextlib
import re
import socket
from typing import TypeVar

from buzzboard.base import BuzzboardError, Malformed, Model, Refusal, Unavailable, read_json, validate
from buzzboard.hall.joining._messages import Asked, Asking, CheckedIn, Key, PortNumber, Verdict

Answer = TypeVar("Answer", bound=Model)

USUAL_PORT = 8080
ANSWER_S = 3
MAX_ANSWER_BYTES = 4096
_ADDRESS = re.compile(r"(?:http://)?((?:[A-Za-z0-9-]{1,63}\.)*[A-Za-z0-9-]{1,63})(?::([0-9]{1,5}))?(?:/.*)?")


class Place(Model):
    """Where a hall's pages are."""

    host: str
    port: PortNumber

    @classmethod
    def parse(cls, address: str) -> "Place":
        parts = _ADDRESS.fullmatch(address.strip())
        if not parts or not 0 < (port := int(parts[2] or USUAL_PORT)) <= 65535:
            raise Malformed("a hall's address is written like 192.168.8.2, or 192.168.8.2:8080")
        return cls(host=parts[1], port=port)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def _no_answer(place: Place) -> Unavailable:
    return Unavailable("no_hall", f"No hall answers at {place}. Check the address, and that it is on this network.")


async def resolve(place: Place) -> Place:
    """With an IPv4 address for its host, so that the machine which proves itself is the one that gets the login."""
    try:
        async with asyncio.timeout(ANSWER_S):
            found = await asyncio.get_running_loop().getaddrinfo(place.host, place.port, family=socket.AF_INET)
    except OSError:
        raise _no_answer(place) from None
    return Place(host=str(found[0][4][0]), port=place.port)


async def ask(place: Place, asking: Asking) -> Asked:
    return await _call(place, "/api/hall/ask", asking, Asked)


async def check_in(place: Place, key: Key, own_port: int, *, leaving: bool = False) -> Verdict:
    """Raises `Refusal` if what answers does not have the key, and `Unavailable` if nothing does."""
    call = key.check_in(place.host, own_port, leaving=leaving)
    answer = await _call(place, "/api/hall/check-in", call, CheckedIn)
    if not key.answered(call, answer):
        raise Refusal("another_hall", f"The hall at {place} is not this table's.")
    return answer


async def _call(place: Place, path: str, message: Model, shape: type[Answer]) -> Answer:
    import aiohttp  # Late, for the commands that serve nothing.

    body = b""
    try:
        async with (
            asyncio.timeout(ANSWER_S),
            aiohttp.ClientSession(auto_decompress=False) as session,
            session.post(f"http://{place}{path}", json=message.model_dump(), allow_redirects=False) as response,
        ):
            while len(body) <= MAX_ANSWER_BYTES and (more := await response.content.read(MAX_ANSWER_BYTES)):
                body += more
    except (aiohttp.ClientError, OSError):
        raise _no_answer(place) from None
    reason = None
    with contextlib.suppress(BuzzboardError, KeyError, TypeError):
        answer = read_json(body, MAX_ANSWER_BYTES)
        if response.status == 200:
            return validate(shape, answer)
        if response.status == 409:
            reason = str(answer["error"]["plain"])[:300]
    if reason:
        raise Refusal("hall_refused", reason)
    raise Unavailable("no_hall", f"What answers at {place} is not a hall that tables can join. Ask the organiser.")

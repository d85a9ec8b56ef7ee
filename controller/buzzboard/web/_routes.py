"""A route, described well enough to be both served and documented."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web

from buzzboard.common._errors import Malformed, TooLarge
from buzzboard.common._messages import MAX_MESSAGE_BYTES, Json, nearest, read_json, write_json

Handler = Callable[[Any, web.Request], Awaitable[Any]]
"""Takes the service and the request. Gives a response, or a value to send as JSON."""


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    path: str
    handler: Handler
    takes: str | None
    gives: str | None
    """`takes` and `gives` name a schema, or are a media type."""
    query: Mapping[str, str] = field(default_factory=dict)
    open: bool = False
    """A POST that needs no token."""


class Routes(list[Route]):
    def add(
        self, line: str, *, takes: str | None = None, gives: str | None = None, open: bool = False, **query: str
    ) -> Callable[[Handler], Handler]:
        """`line` is such as "GET /api/state". The handler's docstring is the route's summary."""

        def register(handler: Handler) -> Handler:
            method, path = line.split()
            self.append(Route(method, path, handler, takes, gives, query, open))
            return handler

        return register


async def read_body(request: web.Request, limit_bytes: int) -> bytes:
    if (request.content_length or 0) > limit_bytes:
        raise TooLarge("the request", limit_bytes)
    body = bytearray()
    try:
        async for chunk in request.content.iter_any():
            body += chunk
            if len(body) > limit_bytes:
                raise TooLarge("the request", limit_bytes)
    except (web.RequestPayloadError, ConnectionError):
        raise Malformed("the request's body is cut short or wrongly encoded") from None
    return bytes(body)


async def body_json(request: web.Request) -> Json:
    return read_json(await read_body(request, MAX_MESSAGE_BYTES))


def whole_number(request: web.Request, name: str) -> int:
    text = request.query.get(name, "0")
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise Malformed(f"'{name}' must be a whole number, 0 or more")
    return int(text)


def choice(request: web.Request, name: str, choices: tuple[str, ...]) -> str:
    """The first is the default."""
    text = request.query.get(name, choices[0])
    if text not in choices:
        raise Malformed(f"unknown {name} '{text[:40]}': {nearest(text, choices)}")
    return text


def json_response(value: Any, status: int = 200) -> web.Response:
    return web.Response(text=write_json(value), status=status, content_type="application/json")


def download(name: str, content_type: str, body: bytes) -> web.Response:
    safe_name = re.sub(r"[^A-Za-z0-9.]+", "-", name).strip("-.")
    headers = {"Content-Disposition": f'attachment; filename="{safe_name}"'}
    return web.Response(
        body=body, content_type=content_type, charset=None if "openxml" in content_type else "utf-8", headers=headers
    )

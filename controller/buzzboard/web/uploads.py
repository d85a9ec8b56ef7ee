"""Users' files, read one at a time so that their caps do not add up."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from aiohttp import web

from buzzboard.base import Unavailable
from buzzboard.system.confined import read_in_subprocess
from buzzboard.system.files import MAX_FILE_BYTES
from buzzboard.web.routing import read_body

T = TypeVar("T")

MAX_IN_HAND = 8


@dataclass(slots=True)
class Uploads:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    in_hand: int = 0


UPLOADS = web.AppKey("uploads", Uploads)


async def read_upload(request: web.Request, read: Callable[[bytes], T]) -> T:
    data, uploads = await read_body(request, MAX_FILE_BYTES), request.app[UPLOADS]
    if uploads.in_hand >= MAX_IN_HAND:
        raise Unavailable("busy", f"{MAX_IN_HAND} files are being read already. Try again shortly.")
    uploads.in_hand += 1
    try:
        async with uploads.turn:
            return await read_in_subprocess(read, data)
    finally:
        uploads.in_hand -= 1

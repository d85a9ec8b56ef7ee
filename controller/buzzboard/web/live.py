"""Streams a bulletin to a page over a WebSocket.

Each frame is a JSON array of `{"topic", "age_ms", "data"}`. An empty one is a heartbeat. `age_ms` lets a page that
opens in mid-countdown show the right time left without trusting its own clock.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable

from aiohttp import WSCloseCode, web

from buzzboard.system.broadcaster import Broadcaster, Reader
from buzzboard.web._admission import ADMISSION

HEARTBEAT_S = 2.0
STALLED_S = 10.0
PROTOCOL = "buzzboard"


async def stream(
    request: web.Request,
    broadcaster: Broadcaster,
    prefix: str = "",
    pace_s: float = 0,
    outdated: Callable[[], bool] = lambda: False,
) -> web.StreamResponse:
    """`pace_s` is the least time between two frames. An `outdated` socket is dropped, and its page comes back."""
    socket = web.WebSocketResponse(compress=False, max_msg_size=1024, timeout=1, protocols=[PROTOCOL])
    with request.app[ADMISSION].seat(request, socket), broadcaster.read(prefix) as reader:
        await socket.prepare(request)
        sending = asyncio.create_task(_send(request, socket, reader, pace_s, outdated))
        try:
            async for _ in socket:  # Pages send nothing. Reading is how a close is noticed.
                pass
        finally:
            sending.cancel()
    return socket


async def _send(
    request: web.Request, socket: web.WebSocketResponse, reader: Reader, pace_s: float, outdated: Callable[[], bool]
) -> None:
    loop, skip = asyncio.get_running_loop(), len(reader.prefix)
    admission = request.app[ADMISSION]
    paired = admission.is_paired(request)
    with contextlib.suppress(TimeoutError, ConnectionError):
        while not outdated():
            heartbeat = loop.call_later(HEARTBEAT_S, reader.woken.set)
            await reader.woken.wait()
            heartbeat.cancel()
            if not paired:
                await admission.take_a_turn()
            posts, now = reader.take(), time.monotonic()
            # Topics are made of identifiers, and payloads are JSON already.
            frame = ",".join(
                f'{{"topic":"{post.topic[skip:]}","age_ms":{(now - post.posted) * 1000:.0f},"data":{post.payload}}}'
                for post in posts
            )
            async with asyncio.timeout(STALLED_S):
                await socket.send_str(f"[{frame}]")
            if pace_s:
                await asyncio.sleep(pace_s)
    if request.transport:
        request.transport.abort()


async def close_all(app: web.Application) -> None:
    viewers = [socket for socket in app[ADMISSION].viewers if socket.prepared]
    closing = [asyncio.ensure_future(socket.close(code=WSCloseCode.GOING_AWAY, drain=False)) for socket in viewers]
    if closing:
        await asyncio.wait(closing, timeout=0.5)

"""Streams a `Broadcaster` to a page over a WebSocket, and limits connections so that paired devices come first.

Each frame is a JSON array of `{"topic", "age_ms", "data"}`. An empty one is a heartbeat. `age_ms` lets a page that
opens in mid-countdown show the right time left without trusting its own clock.
"""

import asyncio
import contextlib
import logging
import struct
import time
import weakref
from collections.abc import AsyncIterator, Callable, Iterator, Sequence

from aiohttp import WSCloseCode, WSMsgType, hdrs, web

from buzzboard.base import Unavailable
from buzzboard.system.broadcaster import Broadcaster, Post, Reader
from buzzboard.system.sockets import ConnectionLimit, ConnectionQuotas
from buzzboard.system.workers import Worker
from buzzboard.web.pairing import Pairing

log = logging.getLogger(__name__)

TOKEN_PROTOCOL = "token."
"""A browser cannot give a WebSocket a header, so a page offers its token, in hex, as a subprotocol."""
HEARTBEAT_S = 2.0
_LAST_FRAGMENT = 0x80
STALLED_S = 10.0
PROTOCOL = "buzzboard"
CHUNK_BYTES = 32 * 1024
"""A longer answer is sent in pieces, so that no connection holds its own copy, and none takes a long turn."""


class Admission:
    """Limits HTTP connections and WebSocket viewers. Paired devices have reserved places."""

    def __init__(self, quotas: ConnectionQuotas, pairing: Pairing) -> None:
        self._quotas = quotas
        self._pairing = pairing
        self._paired: weakref.WeakSet[asyncio.BaseTransport] = weakref.WeakSet()
        self.requests = ConnectionLimit(quotas.requests, self._paired.__contains__)
        self._turn = asyncio.Lock()
        self.viewers: set[web.WebSocketResponse] = set()
        self.workers = {name: Worker(name) for name in ("paired", "spectators", "answers", "views")}
        """The first two run handlers, so that a coach does not queue with the spectators. The others only encode."""

    def worker_for(self, request: web.Request) -> Worker:
        return self.workers["paired" if self.is_paired(request) else "spectators"]

    def note_request(self, request: web.Request) -> None:
        if transport := request.transport:
            self.requests.mark_active(transport)
            if self.is_paired(request):
                self._paired.add(transport)

    async def build(self, post: Post) -> None:
        """After this, the event loop may ask for the post's payload."""

        async def encode() -> bytes:
            return post.encoded

        if not post.is_quick:
            await self.workers["views"].run(encode, key=post)

    async def chunks(self, parts: Sequence[bytes], *, paired: bool) -> AsyncIterator[memoryview]:
        for part in parts:
            for start in range(0, len(part), CHUNK_BYTES):
                await (asyncio.sleep(0) if paired else self.wait_for_turn())
                yield memoryview(part)[start : start + CHUNK_BYTES]

    async def wait_for_turn(self) -> None:
        """One spectator is served in each pass of the event loop, so that a crowd never holds up STOP or the lease."""
        async with self._turn:
            await asyncio.sleep(0)

    @contextlib.contextmanager
    def viewer_slot(self, request: web.Request, socket: web.WebSocketResponse) -> Iterator[None]:
        """Count a WebSocket as a viewer while it is open. Raises `Unavailable` if there are too many."""
        transport, quotas = request.transport, self._quotas
        if len(self.viewers) >= quotas.viewers + (quotas.paired_viewers if self.is_paired(request) else 0):
            log.warning("A viewer was turned away: there are %d already.", len(self.viewers))
            raise Unavailable("too_many_viewers", f"There are already {len(self.viewers)} viewers.")
        self.viewers.add(socket)
        if transport:
            self.requests.stop_counting(transport)
        try:
            yield
        finally:
            self.viewers.discard(socket)
            if transport and socket.prepared:  # No limit counts this connection now, so it must not stay open.
                transport.abort()
            elif transport:
                self.requests.admit(transport)

    def is_paired(self, request: web.Request) -> bool:
        offered = request.headers.get(hdrs.SEC_WEBSOCKET_PROTOCOL, "").partition(TOKEN_PROTOCOL)[2]
        with contextlib.suppress(ValueError):
            if offered and self._pairing.accepts(f"Bearer {bytes.fromhex(offered).decode()}"):
                return True
        return self._pairing.accepts(request.headers.get(hdrs.AUTHORIZATION, ""))


ADMISSION = web.AppKey("admission", Admission)


async def stream(
    request: web.Request,
    broadcaster: Broadcaster,
    prefix: str = "",
    pace_s: float = 0,
    outdated: Callable[[], bool] = lambda: False,
) -> web.StreamResponse:
    """`pace_s` is the minimum time between frames. Once `outdated` is true, the page is made to reconnect."""
    socket = web.WebSocketResponse(compress=False, max_msg_size=1024, timeout=1, protocols=[PROTOCOL])
    with request.app[ADMISSION].viewer_slot(request, socket), broadcaster.read(prefix) as reader:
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
                await admission.wait_for_turn()
            await _send_posts(request, socket, reader.take(), skip, paired)
            if pace_s:
                await asyncio.sleep(pace_s)
    if request.transport:
        request.transport.abort()


async def _send_posts(
    request: web.Request, socket: web.WebSocketResponse, posts: list[Post], skip: int, paired: bool
) -> None:
    admission, parts = request.app[ADMISSION], list[bytes]()
    for post in posts:
        await admission.build(post)
    for post in posts:  # Topics are made of identifiers, and payloads are JSON already.
        before, age_ms = "}," if parts else "[", (time.monotonic() - post.posted) * 1000
        parts += f'{before}{{"topic":"{post.topic[skip:]}","age_ms":{age_ms:.0f},"data":'.encode(), post.encoded
    parts.append(b"}]" if parts else b"[]")
    if sum(map(len, parts)) <= CHUNK_BYTES:
        async with asyncio.timeout(STALLED_S):
            await socket.send_frame(b"".join(parts), WSMsgType.TEXT)
        return
    # aiohttp would copy the whole message for each socket, and cannot send fragments. See RFC 6455, section 5.4.
    opcode = WSMsgType.TEXT
    async for chunk in admission.chunks(parts, paired=paired):
        await _send_fragment(request, socket, opcode, chunk)
        opcode = WSMsgType.CONTINUATION
    await _send_fragment(request, socket, _LAST_FRAGMENT, b"")


async def _send_fragment(
    request: web.Request, socket: web.WebSocketResponse, flags: int, data: memoryview | bytes
) -> None:
    if socket.closed or request.transport is None or request.transport.is_closing():
        raise ConnectionResetError
    length = bytes([len(data)]) if len(data) < 126 else struct.pack("!BH", 126, len(data))
    request.transport.write(bytes([flags]) + length + data)
    async with asyncio.timeout(STALLED_S):
        await request.writer.drain()


async def close_workers(app: web.Application) -> None:
    for worker in app[ADMISSION].workers.values():
        worker.close()


async def close_all(app: web.Application) -> None:
    viewers = [socket for socket in app[ADMISSION].viewers if socket.prepared]
    closing = [asyncio.ensure_future(socket.close(code=WSCloseCode.GOING_AWAY, drain=False)) for socket in viewers]
    if closing:
        await asyncio.wait(closing, timeout=0.5)

"""Who gets a connection when there are not enough: whoever is paired comes first."""

import asyncio
import contextlib
import logging
import weakref
from collections.abc import Iterator

from aiohttp import hdrs, web

from buzzboard.base import Unavailable
from buzzboard.system.sockets import ConnectionLimit, ConnectionQuotas
from buzzboard.web.pairing import Pairing

log = logging.getLogger(__name__)

TOKEN_PROTOCOL = "token."
"""A browser cannot give a WebSocket a header, so a page offers its token, in hex, as a subprotocol."""


class Admission:
    def __init__(self, quotas: ConnectionQuotas, pairing: Pairing) -> None:
        self._shares = quotas
        self._pairing = pairing
        self._paired: weakref.WeakSet[asyncio.BaseTransport] = weakref.WeakSet()
        self.requests = ConnectionLimit(quotas.requests, self._paired.__contains__)
        self._turn = asyncio.Lock()
        self.viewers: set[web.WebSocketResponse] = set()

    def heard(self, request: web.Request) -> None:
        if transport := request.transport:
            self.requests.heard_from(transport)
            if self.is_paired(request):
                self._paired.add(transport)

    async def take_a_turn(self) -> None:
        """One spectator is served in each pass of the event loop, so that a crowd never holds up STOP or the lease."""
        async with self._turn:
            await asyncio.sleep(0)

    @contextlib.contextmanager
    def seat(self, request: web.Request, socket: web.WebSocketResponse) -> Iterator[None]:
        """A place among the viewers, for as long as a page's socket is open."""
        transport, quotas = request.transport, self._shares
        if len(self.viewers) >= quotas.viewers + (quotas.paired_viewers if self.is_paired(request) else 0):
            log.warning("A viewer was turned away: there are %d already.", len(self.viewers))
            raise Unavailable("too_many_viewers", f"There are already {len(self.viewers)} viewers.")
        self.viewers.add(socket)
        if transport:
            self.requests.hand_over(transport)
        try:
            yield
        finally:
            self.viewers.discard(socket)
            if transport and socket.prepared:  # Nothing counts it any more, so it may not linger.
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

"""Lets clients in to amqtt, and deals first with what amqtt gets wrong about a connection.

amqtt reads every CONNECT as if it were 3.1.1, so it may never answer another version. When a client comes back while
its old connection is still open, amqtt ends the session that both share. And it buffers without limit, both ways,
and never acts on a keep-alive.
"""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Callable

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker

from buzzboard.feed.broker._config import MAX_PACKET_BYTES, MAX_UNREAD_BYTES
from buzzboard.feed.broker._greeting import SPOKEN, WRONG_VERSION, Greeting

log = logging.getLogger(__name__)

HANDOVER_S = 1
KEEP_ALIVES = 1.5
"""How long a client may be silent. See section 3.1.2.10 of MQTT 3.1.1."""

OnRefusal = Callable[[str, str], None]
"""Takes the client's address, and its version in words."""


class _Reader(StreamReaderAdapter):
    """Gives the greeting again, and then the rest. amqtt would buffer whatever length a packet claims, up to 256 MB."""

    def __init__(self, greeting: Greeting, reader: asyncio.StreamReader, on_heard: Callable[[], None]) -> None:
        super().__init__(reader)
        self._on_heard = on_heard
        self._unread = greeting.packet

    async def read(self, n: int = -1) -> bytes:
        if not 0 <= n <= MAX_PACKET_BYTES or 0 < len(self._unread) < n:
            raise ValueError(f"a length of {n}")  # amqtt reads on after an error of the connection's.
        if self._unread:
            data, self._unread = self._unread[:n], self._unread[n:]
            return data
        data = await super().read(n)
        self._on_heard()
        return data


class _Writer(StreamWriterAdapter):
    async def drain(self) -> None:
        """Drop a subscriber that has stopped reading. Waiting for it would keep a task for each message."""
        transport = self._writer.transport
        if transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            transport.abort()
        if transport.is_closing():
            raise ConnectionResetError


class _Patience:
    """Ends a connection unless it is renewed in time. With 0 seconds it never does."""

    def __init__(self, seconds: float, transport: asyncio.WriteTransport) -> None:
        self._seconds, self._transport = seconds, transport
        self._timer: asyncio.TimerHandle | None = None
        self.renew()

    def renew(self) -> None:
        self.close()
        if self._seconds:
            self._timer = asyncio.get_running_loop().call_later(self._seconds, self._transport.abort)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()


class ConnectionGate:
    def __init__(self, broker: Broker, on_refusal: OnRefusal, *, drop_the_silent: bool) -> None:
        self._drop_the_silent = drop_the_silent
        self._broker = broker
        self._on_refusal = on_refusal
        self._open: set[asyncio.WriteTransport] = set()
        self._inside: dict[bytes, tuple[asyncio.WriteTransport, asyncio.Event]] = {}
        """By client id: its connection, and an event for when amqtt has done with that."""

    def protocol(self) -> asyncio.Protocol:
        return asyncio.StreamReaderProtocol(asyncio.StreamReader(), self._connected)

    def drop(self, address: str | None, port: int | None) -> None:
        """End the connection that comes from there."""
        for transport in self._open:
            if tuple(transport.get_extra_info("peername") or ())[:2] == (address, port):
                transport.abort()

    async def _connected(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._open.add(writer.transport)
        try:
            greeting = await Greeting.read(reader)
            if greeting.version == SPOKEN:
                async with self._alone(greeting.client_id, writer.transport):
                    patience_s = KEEP_ALIVES * greeting.keep_alive_s if self._drop_the_silent else 0
                    with contextlib.closing(_Patience(patience_s, writer.transport)) as patience:
                        incoming = _Reader(greeting, reader, patience.renew)
                        await self._broker.external_connected(incoming, _Writer(writer), "default")
            else:
                self._on_refusal(writer.get_extra_info("peername")[0], greeting.version)
                writer.write(WRONG_VERSION)
        except (Exception, asyncio.CancelledError) as error:  # One client's bad bytes end only its connection.
            log.debug("MQTT client dropped: %r", error)
        finally:
            self._open.remove(writer.transport)
            writer.close()

    @contextlib.asynccontextmanager
    async def _alone(self, client_id: bytes, transport: asyncio.WriteTransport) -> AsyncIterator[None]:
        """End any earlier connection under this id, so that amqtt sees a client that left and then came back."""
        earlier, ended = self._inside.get(client_id), asyncio.Event()
        if client_id:
            self._inside[client_id] = transport, ended
        try:
            if earlier:
                earlier_transport, earlier_ended = earlier
                earlier_transport.abort()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(HANDOVER_S):
                        await earlier_ended.wait()
            if transport.is_closing():  # A still later one has come meanwhile.
                raise ConnectionResetError
            yield
        finally:
            ended.set()
            if self._inside.get(client_id) == (transport, ended):
                del self._inside[client_id]

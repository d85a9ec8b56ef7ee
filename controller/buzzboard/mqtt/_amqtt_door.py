"""Lets clients in to amqtt, and deals first with what amqtt gets wrong about a connection.

amqtt reads every CONNECT as if it were 3.1.1, so it may never answer another version. When a client comes back while
its old connection is still open, amqtt ends the session that both share. And it buffers without limit, both ways.
"""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Callable

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker

from buzzboard.mqtt._greeting import SPOKEN, WRONG_VERSION, Greeting
from buzzboard.mqtt._terms import MAX_PACKET_BYTES, MAX_UNREAD_BYTES

log = logging.getLogger(__name__)

HANDOVER_S = 1

OnRefusal = Callable[[str, str], None]
"""Takes the client's address, and its version in words."""


class _Reader(StreamReaderAdapter):
    """Gives the greeting again, and then the rest. amqtt would buffer whatever length a packet claims, up to 256 MB."""

    def __init__(self, greeting: Greeting, reader: asyncio.StreamReader) -> None:
        super().__init__(reader)
        self._unread = greeting.packet

    async def read(self, n: int = -1) -> bytes:
        if not 0 <= n <= MAX_PACKET_BYTES or 0 < len(self._unread) < n:
            raise ValueError(f"a length of {n}")  # amqtt reads on after an error of the connection's.
        if self._unread:
            data, self._unread = self._unread[:n], self._unread[n:]
            return data
        return await super().read(n)


class _Writer(StreamWriterAdapter):
    async def drain(self) -> None:
        """Drop a subscriber that has stopped reading. Waiting for it would keep a task for each message."""
        transport = self._writer.transport
        if transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            transport.abort()
        if transport.is_closing():
            raise ConnectionResetError


class Door:
    def __init__(self, broker: Broker, on_refusal: OnRefusal) -> None:
        self._broker = broker
        self._on_refusal = on_refusal
        self._inside: dict[bytes, tuple[asyncio.WriteTransport, asyncio.Event]] = {}
        """By client id: its connection, and an event for when amqtt has done with that."""

    def protocol(self) -> asyncio.Protocol:
        return asyncio.StreamReaderProtocol(asyncio.StreamReader(), self._connected)

    async def _connected(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            greeting = await Greeting.read(reader)
            if greeting.version == SPOKEN:
                async with self._alone(greeting.client_id, writer.transport):
                    await self._broker.external_connected(_Reader(greeting, reader), _Writer(writer), "default")
            else:
                self._on_refusal(writer.get_extra_info("peername")[0], greeting.version)
                writer.write(WRONG_VERSION)
        except (Exception, asyncio.CancelledError) as error:  # One client's bad bytes end only its connection.
            log.debug("MQTT client dropped: %r", error)
        finally:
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
                    await asyncio.wait_for(earlier_ended.wait(), HANDOVER_S)
            if transport.is_closing():  # A still later one has come meanwhile.
                raise ConnectionResetError
            yield
        finally:
            ended.set()
            if self._inside.get(client_id) == (transport, ended):
                del self._inside[client_id]

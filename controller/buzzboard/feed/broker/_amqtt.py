"""The built-in broker: amqtt, run in this process. Anyone may subscribe, and `_config` says who may publish.

`ConnectionGate` sits in front of amqtt to work around its bugs. amqtt reads every CONNECT as 3.1.1, so it may never
answer another version. When a client reconnects while its old connection is still open, amqtt ends the session that
both share. It also buffers without limit in both directions, and never enforces a keep-alive.
"""

import asyncio
import contextlib
import logging
import socket
from collections.abc import AsyncIterator, Callable, Sequence

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker
from amqtt.contexts import Action, ListenerConfig
from amqtt.session import Session

from buzzboard.feed.address import MAX_RETAINED
from buzzboard.feed.broker._config import (
    MAX_PACKET_BYTES,
    MAX_UNREAD_BYTES,
    BrokerConfig,
    is_valid_login,
    may_connect,
    may_publish,
)
from buzzboard.feed.broker._packets import SUPPORTED_VERSION, WRONG_VERSION, ConnectPacket
from buzzboard.system.sockets import ConnectionLimit

log = logging.getLogger(__name__)
HANDOVER_S = 1
KEEP_ALIVES = 1.5
"""A client may be silent for this many keep-alive periods. See section 3.1.2.10 of MQTT 3.1.1."""
OnRefusal = Callable[[str, str], None]
"""Called with a refused client's address and the name of its MQTT version."""


class _Reader(StreamReaderAdapter):
    """Replays the CONNECT packet, then reads on. It limits lengths, since amqtt would buffer up to 256 MB."""

    def __init__(self, connect: ConnectPacket, reader: asyncio.StreamReader, on_data: Callable[[], None]) -> None:
        super().__init__(reader)
        self._on_data = on_data
        self._unread = connect.packet

    async def read(self, n: int = -1) -> bytes:
        if not 0 <= n <= MAX_PACKET_BYTES or 0 < len(self._unread) < n:
            raise ValueError(f"a length of {n}")  # After a ConnectionError, amqtt would keep reading.
        if self._unread:
            data, self._unread = self._unread[:n], self._unread[n:]
            return data
        data = await super().read(n)
        self._on_data()
        return data


class _Writer(StreamWriterAdapter):
    async def drain(self) -> None:
        """Drop a subscriber that has stopped reading. Waiting for it would keep a task for each message."""
        transport = self._writer.transport
        if transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            transport.abort()
        if transport.is_closing():
            raise ConnectionResetError


class _IdleTimer:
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
    def __init__(self, broker: Broker, on_refusal: OnRefusal, *, enforce_keep_alive: bool) -> None:
        self._enforce_keep_alive = enforce_keep_alive
        self._broker = broker
        self._on_refusal = on_refusal
        self._open: set[asyncio.WriteTransport] = set()
        self._clients: dict[bytes, tuple[asyncio.WriteTransport, asyncio.Event]] = {}
        """For each client id: its connection, and an event that is set once amqtt has finished with it."""

    def protocol(self) -> asyncio.Protocol:
        return asyncio.StreamReaderProtocol(asyncio.StreamReader(), self._connected)

    def drop(self, address: str | None, port: int | None) -> None:
        """Abort the connection from this address and port."""
        for transport in self._open:
            if tuple(transport.get_extra_info("peername") or ())[:2] == (address, port):
                transport.abort()

    async def _connected(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._open.add(writer.transport)
        try:
            connect = await ConnectPacket.read(reader)
            if connect.version == SUPPORTED_VERSION:
                async with self._sole_connection(connect.client_id, writer.transport):
                    idle_limit_s = KEEP_ALIVES * connect.keep_alive_s if self._enforce_keep_alive else 0
                    with contextlib.closing(_IdleTimer(idle_limit_s, writer.transport)) as idle_timer:
                        incoming = _Reader(connect, reader, idle_timer.renew)
                        await self._broker.external_connected(incoming, _Writer(writer), "default")
            else:
                self._on_refusal(writer.get_extra_info("peername")[0], connect.version)
                writer.write(WRONG_VERSION)
        except (Exception, asyncio.CancelledError) as error:  # One client's bad bytes end only its connection.
            log.debug("MQTT client dropped: %r", error)
        finally:
            self._open.remove(writer.transport)
            writer.close()

    @contextlib.asynccontextmanager
    async def _sole_connection(self, client_id: bytes, transport: asyncio.WriteTransport) -> AsyncIterator[None]:
        """End any earlier connection under this id, so that amqtt sees a client that left and then came back."""
        earlier, ended = self._clients.get(client_id), asyncio.Event()
        if client_id:
            self._clients[client_id] = transport, ended
        try:
            if earlier:
                earlier_transport, earlier_ended = earlier
                earlier_transport.abort()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(HANDOVER_S):
                        await earlier_ended.wait()
            if transport.is_closing():  # An even newer connection has replaced this one.
                raise ConnectionResetError
            yield
        finally:
            ended.set()
            if self._clients.get(client_id) == (transport, ended):
                del self._clients[client_id]


class _Broker(Broker):
    """Overrides private methods, which is why amqtt is pinned."""

    def __init__(self, broker_config: BrokerConfig) -> None:
        super().__init__({"listeners": {"default": {"type": "external"}}, "plugins": {}})
        self.broker_config = broker_config

    async def _authenticate(self, session: Session, _: ListenerConfig) -> bool:
        """amqtt's own login hashes passwords on the event loop, and lets any will through."""
        login = self.broker_config, session.username, session.password
        # amqtt queues no messages for an anonymous client that has left.
        session.is_anonymous = not is_valid_login(*login)
        session.will_flag = session.will_flag and may_publish(*login, session.will_topic or "")
        return may_connect(*login)

    async def retain_message(
        self,
        source_session: Session | None,
        topic_name: str | None,
        data: bytes | bytearray | None,
        qos: int | None = None,
    ) -> None:
        """Every game leaves a retained result, so drop the oldest beyond `MAX_RETAINED`."""
        await super().retain_message(source_session, topic_name, data, qos)
        siblings = f"{(topic_name or '').rpartition('/')[0]}/"
        if len(self.retained_messages) > MAX_RETAINED and siblings.count("/") > 2:
            for topic in [topic for topic in self.retained_messages if topic.startswith(siblings)][:-MAX_RETAINED]:
                del self.retained_messages[topic]

    async def _topic_filtering(self, session: Session, topic: str, action: Action) -> bool:
        """A plugin would do the same, at the cost of a task for each message and subscriber."""
        return action is not Action.PUBLISH or may_publish(
            self.broker_config, session.username, session.password, topic
        )

    async def _publish_retained_messages_for_subscription(
        self, subscription: tuple[str, int], session: Session
    ) -> None:
        """amqtt would send a new client the retained messages of every other client's subscriptions, and log a
        traceback for each one that is not acknowledged."""
        topic_filter, qos = subscription
        handler = self._get_handler(session)
        if handler and any(subscriber is session for subscriber, _ in self.subscriptions.get(topic_filter, ())):
            publishes = [
                handler.mqtt_publish(topic, retained.data, min(qos, retained.qos or qos), retain=True)
                for topic, retained in self.retained_messages.items()
                if self._matches(topic, topic_filter)
            ]
            await asyncio.gather(*publishes, return_exceptions=True)


@contextlib.asynccontextmanager
async def amqtt_serving(
    listeners: Sequence[socket.socket], broker_config: BrokerConfig, on_refusal: OnRefusal
) -> AsyncIterator[Callable[[BrokerConfig], None]]:
    """Run amqtt. Yields a function that applies a new config, for when a table joins or leaves the hall."""
    for noisy in ("amqtt", "transitions"):
        logging.getLogger(noisy).setLevel(logging.CRITICAL)
    broker = _Broker(broker_config)

    def is_logged_in(transport: asyncio.BaseTransport) -> bool:
        logged_in = [(it.remote_address, it.remote_port) for it, _ in broker.sessions.values() if not it.is_anonymous]
        return tuple(transport.get_extra_info("peername") or ())[:2] in logged_in

    def admit(broker_config: BrokerConfig) -> None:
        broker.broker_config = broker_config
        for session, _ in broker.sessions.values():
            if not session.is_anonymous and not is_valid_login(broker_config, session.username, session.password):
                session.will_flag, session.is_anonymous = False, True
                gate.drop(session.remote_address, session.remote_port)

    await broker.start()
    # Only the keep-alive can tell a hall that a table has lost power.
    gate = ConnectionGate(broker, on_refusal, enforce_keep_alive=broker_config.tables is not None)
    limit = ConnectionLimit(broker_config.max_clients, is_logged_in)
    servers = [await limit.serve(listener, gate.protocol) for listener in listeners]
    try:
        yield admit
    finally:
        for server in servers:
            server.close()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(2):
                await broker.shutdown()

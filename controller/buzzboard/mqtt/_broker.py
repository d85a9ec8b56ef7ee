"""A table's own broker, on amqtt. Anyone may subscribe; only this process may publish."""

import asyncio
import contextlib
import hmac
import logging
import secrets
import socket
from collections.abc import AsyncIterator
from dataclasses import dataclass

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker
from amqtt.contexts import Action
from amqtt.plugins.base import BaseAuthPlugin
from amqtt.session import Session

from buzzboard.mqtt._address import MAX_RETAINED, Address
from buzzboard.system import ConnectionLimit, reachable

log = logging.getLogger(__name__)

OWNER = "buzzboard"
MAX_PACKET_BYTES = 1 << 20


class Gate(BaseAuthPlugin):
    """Replaces amqtt's own login, whose password hashing blocks the event loop and which lets any will through."""

    @dataclass
    class Config:
        password: str = ""

    async def authenticate(self, *, session: Session) -> bool:
        password = (session.password or "").encode()
        if session.username == OWNER and hmac.compare_digest(password, self.config.password.encode()):
            session.is_anonymous = False
            return True
        # amqtt publishes a will without asking whether the client may publish. Being anonymous also keeps it from
        # queueing messages for a client that has left.
        session.will_flag, session.is_anonymous = False, True
        return session.username != OWNER


class _Broker(Broker):
    """Overrides two private methods, which is why amqtt is pinned."""

    async def retain_message(
        self,
        source_session: Session | None,
        topic_name: str | None,
        data: bytes | bytearray | None,
        qos: int | None = None,
    ) -> None:
        """Each game leaves a retained result, so the oldest must give way."""
        await super().retain_message(source_session, topic_name, data, qos)
        siblings = f"{(topic_name or '').rpartition('/')[0]}/"
        if len(self.retained_messages) > MAX_RETAINED and siblings.count("/") > 2:
            for topic in [topic for topic in self.retained_messages if topic.startswith(siblings)][:-MAX_RETAINED]:
                del self.retained_messages[topic]

    async def _topic_filtering(self, session: Session, topic: str, action: Action) -> bool:
        """A plugin would do the same, at the cost of a task for each message and subscriber."""
        return action is not Action.PUBLISH or not session.is_anonymous

    async def _publish_retained_messages_for_subscription(
        self, subscription: tuple[str, int], session: Session
    ) -> None:
        """amqtt would send a new client the retained messages of every other client's subscriptions."""
        if any(subscriber is session for subscriber, _ in self.subscriptions.get(subscription[0], ())):
            await super()._publish_retained_messages_for_subscription(subscription, session)


class _BoundedReader(StreamReaderAdapter):
    """amqtt would buffer whatever length a packet claims, up to 256 MB."""

    async def read(self, n: int = -1) -> bytes:
        if n > MAX_PACKET_BYTES:
            raise asyncio.IncompleteReadError(b"", n)
        return await super().read(n)


@contextlib.asynccontextmanager
async def embedded_broker(listener: socket.socket, most_clients: int) -> AsyncIterator[Address]:
    """Serve on a listening socket, and give the address with the login that may publish."""
    for noisy in ("amqtt", "transitions"):
        logging.getLogger(noisy).setLevel(logging.CRITICAL)
    password = secrets.token_urlsafe(24)
    plugins = {f"{__name__}.Gate": {"password": password}}
    broker = _Broker({"listeners": {"default": {"type": "external"}}, "plugins": plugins})

    async def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            await broker.external_connected(_BoundedReader(reader), StreamWriterAdapter(writer), "default")
        except (Exception, asyncio.CancelledError) as error:  # One client's bad bytes end only its connection.
            log.debug("MQTT client dropped: %r", error)
        finally:
            writer.close()

    def is_ours(transport: asyncio.BaseTransport) -> bool:
        ours = [(it.remote_address, it.remote_port) for it, _ in broker.sessions.values() if not it.is_anonymous]
        return tuple(transport.get_extra_info("peername") or ())[:2] in ours

    await broker.start()
    limit = ConnectionLimit(most_clients, is_ours)
    server = await limit.serve(listener, lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader(), connected))
    host, port = listener.getsockname()[:2]
    try:
        yield Address(reachable(host), port, username=OWNER, password=password)
    finally:
        server.close()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(broker.shutdown(), 2)

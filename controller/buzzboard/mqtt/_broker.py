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
from amqtt.plugins.base import BaseAuthPlugin, BaseTopicPlugin
from amqtt.session import Session

from buzzboard.common._ports import reachable
from buzzboard.mqtt._address import Address

log = logging.getLogger(__name__)

OWNER = "buzzboard"
MAX_PACKET_BYTES = 1 << 20


class Gate(BaseAuthPlugin, BaseTopicPlugin):
    """Replaces amqtt's own plugins, whose password hashing blocks the event loop and which let any will through."""

    @dataclass
    class Config:
        password: str = ""

    def _is_owner(self, session: Session) -> bool:
        password = (session.password or "").encode()
        return session.username == OWNER and hmac.compare_digest(password, self.config.password.encode())

    async def authenticate(self, *, session: Session) -> bool:
        if self._is_owner(session):
            return True
        # amqtt publishes a will without asking `topic_filtering`. Being anonymous also keeps it from queueing
        # messages for a client that has left.
        session.will_flag, session.is_anonymous = False, True
        return session.username != OWNER

    async def topic_filtering(
        self, *, session: Session | None = None, topic: str | None = None, action: Action | None = None
    ) -> bool:
        return action is not Action.PUBLISH or (session is not None and self._is_owner(session))


class _BoundedReader(StreamReaderAdapter):
    """amqtt would buffer whatever length a packet claims, up to 256 MB."""

    async def read(self, n: int = -1) -> bytes:
        if n > MAX_PACKET_BYTES:
            raise asyncio.IncompleteReadError(b"", n)
        return await super().read(n)


@contextlib.asynccontextmanager
async def embedded_broker(listener: socket.socket) -> AsyncIterator[Address]:
    """Serve on a listening socket, and give the address with the login that may publish."""
    for noisy in ("amqtt", "transitions"):
        logging.getLogger(noisy).setLevel(logging.CRITICAL)
    password = secrets.token_urlsafe(24)
    plugins = {f"{__name__}.Gate": {"password": password}}
    broker = Broker({"listeners": {"default": {"type": "external"}}, "plugins": plugins})

    async def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            await broker.external_connected(_BoundedReader(reader), StreamWriterAdapter(writer), "default")
        except (Exception, asyncio.CancelledError) as error:  # One client's bad bytes end only its connection.
            log.debug("MQTT client dropped: %r", error)
        finally:
            writer.close()

    await broker.start()
    server = await asyncio.start_server(connected, sock=listener)
    host, port = listener.getsockname()[:2]
    try:
        yield Address(reachable(host), port, username=OWNER, password=password)
    finally:
        server.close()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(broker.shutdown(), 2)

"""A table's own broker on amqtt, in the table's process. Anyone may subscribe; only the table may publish."""

import asyncio
import contextlib
import hmac
import logging
import socket
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

from amqtt.broker import Broker
from amqtt.contexts import Action
from amqtt.plugins.base import BaseAuthPlugin
from amqtt.session import Session

from buzzboard.mqtt._address import MAX_RETAINED
from buzzboard.mqtt._amqtt_door import Door, OnRefusal
from buzzboard.mqtt._terms import OWNER, Terms
from buzzboard.system import ConnectionLimit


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
        """amqtt would send a new client the retained messages of every other client's subscriptions, and log a
        traceback for each one that is not acknowledged."""
        topic_filter, qos = subscription
        handler = self._get_handler(session)
        if handler and any(subscriber is session for subscriber, _ in self.subscriptions.get(topic_filter, ())):
            sendings = [
                handler.mqtt_publish(topic, kept.data, min(qos, kept.qos or qos), retain=True)
                for topic, kept in self.retained_messages.items()
                if self._matches(topic, topic_filter)
            ]
            await asyncio.gather(*sendings, return_exceptions=True)


@contextlib.asynccontextmanager
async def amqtt_serving(listeners: Sequence[socket.socket], terms: Terms, on_refusal: OnRefusal) -> AsyncIterator[None]:
    for noisy in ("amqtt", "transitions"):
        logging.getLogger(noisy).setLevel(logging.CRITICAL)
    plugins = {f"{__name__}.Gate": {"password": terms.password}}
    broker = _Broker({"listeners": {"default": {"type": "external"}}, "plugins": plugins})

    def is_ours(transport: asyncio.BaseTransport) -> bool:
        ours = [(it.remote_address, it.remote_port) for it, _ in broker.sessions.values() if not it.is_anonymous]
        return tuple(transport.get_extra_info("peername") or ())[:2] in ours

    await broker.start()
    limit, door = ConnectionLimit(terms.most_clients, is_ours), Door(broker, on_refusal)
    servers = [await limit.serve(listener, door.protocol) for listener in listeners]
    try:
        yield
    finally:
        for server in servers:
            server.close()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(broker.shutdown(), 2)

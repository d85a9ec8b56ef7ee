"""A service's own broker on amqtt, in the service's process. Anyone may subscribe; `_rights` says who may publish."""

import asyncio
import contextlib
import logging
import socket
from collections.abc import AsyncIterator, Callable, Sequence

from amqtt.broker import Broker
from amqtt.contexts import Action, ListenerConfig
from amqtt.session import Session

from buzzboard.feed.address import MAX_RETAINED
from buzzboard.feed.broker._amqtt_gate import ConnectionGate, OnRefusal
from buzzboard.feed.broker._config import BrokerConfig, is_known, may_enter, may_publish
from buzzboard.system.sockets import ConnectionLimit


class _Broker(Broker):
    """Overrides private methods, which is why amqtt is pinned."""

    def __init__(self, broker_config: BrokerConfig) -> None:
        super().__init__({"listeners": {"default": {"type": "external"}}, "plugins": {}})
        self.broker_config = broker_config

    async def _authenticate(self, session: Session, _: ListenerConfig) -> bool:
        """amqtt's own login hashes passwords on the event loop, and lets any will through."""
        login = self.broker_config, session.username, session.password
        # amqtt queues no messages for an anonymous client that has left.
        session.is_anonymous = not is_known(*login)
        session.will_flag = session.will_flag and may_publish(*login, session.will_topic or "")
        return may_enter(*login)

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
            sendings = [
                handler.mqtt_publish(topic, kept.data, min(qos, kept.qos or qos), retain=True)
                for topic, kept in self.retained_messages.items()
                if self._matches(topic, topic_filter)
            ]
            await asyncio.gather(*sendings, return_exceptions=True)


@contextlib.asynccontextmanager
async def amqtt_serving(
    listeners: Sequence[socket.socket], broker_config: BrokerConfig, on_refusal: OnRefusal
) -> AsyncIterator[Callable[[BrokerConfig], None]]:
    """Gives what takes new terms, when a table joins or leaves the hall."""
    for noisy in ("amqtt", "transitions"):
        logging.getLogger(noisy).setLevel(logging.CRITICAL)
    broker = _Broker(broker_config)

    def is_ours(transport: asyncio.BaseTransport) -> bool:
        ours = [(it.remote_address, it.remote_port) for it, _ in broker.sessions.values() if not it.is_anonymous]
        return tuple(transport.get_extra_info("peername") or ())[:2] in ours

    def admit(broker_config: BrokerConfig) -> None:
        broker.broker_config = broker_config
        for session, _ in broker.sessions.values():
            if not session.is_anonymous and not is_known(broker_config, session.username, session.password):
                session.will_flag, session.is_anonymous = False, True
                door.drop(session.remote_address, session.remote_port)

    await broker.start()
    # A hall hears of a table that has lost power only by its silence.
    door = ConnectionGate(broker, on_refusal, drop_the_silent=broker_config.tables is not None)
    limit = ConnectionLimit(broker_config.most_clients, is_ours)
    servers = [await limit.serve(listener, door.protocol) for listener in listeners]
    try:
        yield admit
    finally:
        for server in servers:
            server.close()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(2):
                await broker.shutdown()

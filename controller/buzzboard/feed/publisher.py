"""Feeds one broker with a table's retained topics and its events."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Callable

import aiomqtt

from buzzboard.base import Unavailable
from buzzboard.feed.address import ROOT, Address
from buzzboard.feed.link import BrokerConnection
from buzzboard.feed.topics import Feed
from buzzboard.system.broadcaster import Post, Reader
from buzzboard.system.intervals import Intervals

ONLINE, OFFLINE = '{"online": true}', '{"online": false}'
SAVE_CURSOR_S = 2.0
_FLEETING = ("board", "clock", "scale", "display/")
"""Sent at QoS 0, since all are sent again on reconnecting, and a moment late, to keep out of the game's way."""
FLEETING_DELAY_S = 0.01
IN_DOUBT_S = 2.0
"""A broker that dies may not have passed on the events that it acknowledged this shortly before."""


class Publisher:
    def __init__(
        self, name: str, address: Address, feed: Feed, intervals: Intervals, *, forgetful: bool = False
    ) -> None:
        """`name` is the key of this broker's cursor in the outbox. A lost connection to one that is `forgetful` means
        that it died, and that it will come back with no subscribers."""
        self.name = name
        self._prefix = f"{ROOT}/{feed.table}/"
        self._retained = feed.retained
        self._store = feed.store
        self._resubscribe_s = intervals.resubscribe_s
        self.on_assignment: Callable[[bytes], None] = lambda _: None
        self.on_tournament: Callable[[bytes, bool], None] = lambda _payload, _retained: None
        self._reader: Reader | None = None
        self._cursor = self._saved = 0
        self._leaving = self._declared = self._clearing = False
        self._forgetful = forgetful
        self._in_doubt: deque[tuple[float, int]] = deque()
        """When each recent batch of events was acknowledged, and the cursor before it."""
        self._holding_events = False
        self.link = BrokerConnection(
            address, [self._prefix + topic for topic in ("assignment", "tournament", "status")], self._heard, intervals
        )

    async def open(self) -> None:
        self._store.on_events.append(self._new_events)
        self._cursor = self._saved = await self._store.cursor(self.name)

    async def run(self) -> None:
        saving = asyncio.create_task(self._keep_saving())
        try:
            await self.link.run(self._speak, aiomqtt.Will(self._prefix + "status", OFFLINE, qos=1, retain=True))
        finally:
            saving.cancel()

    async def leave(self, running: asyncio.Task[None], *, clear: bool = False) -> None:
        """Send what is waiting, say that the table is offline, and end the task that runs `run`.

        With `clear` its other topics are emptied, for a table that gives up its id.
        """
        self._leaving, self._clearing = True, clear
        self._wake()
        if self.link.connected:
            await asyncio.wait([running], timeout=2)
        running.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await running
        self._store.on_events.remove(self._new_events)
        await self._save()

    def _new_events(self, _: list[tuple[int, str]]) -> None:
        self._wake()

    def _wake(self) -> None:
        if self._reader:
            self._reader.woken.set()

    def _heard(self, topic: str, payload: bytes, retained: bool) -> None:
        if topic == self._prefix + "assignment":
            self.on_assignment(payload)
        elif topic == self._prefix + "tournament":
            self.on_tournament(payload, retained)
        elif topic == self._prefix + "status" and payload == OFFLINE.encode() and not retained:
            # The will of an earlier connection, which the broker has only now given up on.
            self._declared = False
            self._wake()

    async def _speak(self, client: aiomqtt.Client) -> None:
        resubscribed = asyncio.get_running_loop().call_later(self._resubscribe_s, self._release_events)
        try:
            await self._speak_until_leaving(client)
        except BaseException:
            if self._forgetful and not self._leaving:
                self._hold_events()
            raise
        finally:
            resubscribed.cancel()

    def _hold_events(self) -> None:
        self._drop_old_doubts()
        self._cursor = self._in_doubt[0][1] if self._in_doubt else self._cursor
        self._in_doubt.clear()
        self._holding_events = True

    def _release_events(self) -> None:
        self._holding_events = False
        self._wake()

    def _drop_old_doubts(self) -> None:
        while self._in_doubt and time.monotonic() - self._in_doubt[0][0] > IN_DOUBT_S:
            self._in_doubt.popleft()

    async def _speak_until_leaving(self, client: aiomqtt.Client) -> None:
        self._declared = False
        with self._retained.read() as self._reader, self._retained.read() as fleeting:
            sending = asyncio.create_task(self._keep_sending_fleeting(client, fleeting))
            try:
                while True:
                    posts, leaving = await self._reader.next(), self._leaving
                    if not self._declared:
                        self._declared = True
                        posts.append(Post("status", ONLINE))
                    await self._send(client, [post for post in posts if not post.topic.startswith(_FLEETING)])
                    if leaving:
                        break
            finally:
                sending.cancel()
                await asyncio.gather(sending, return_exceptions=True)
            await self._send_fleeting(client, fleeting)
        if self._clearing:
            with self._retained.read() as everything:
                topics = [self._prefix + post.topic for post in everything.take()]
            await asyncio.gather(*(client.publish(topic, "", qos=1, retain=True) for topic in topics))
        await client.publish(self._prefix + "status", OFFLINE, qos=1, retain=True)

    async def _send(self, client: aiomqtt.Client, posts: list[Post]) -> None:
        while (events := await self._unsent()) or posts:
            await asyncio.gather(
                *(client.publish(self._prefix + post.topic, post.payload, qos=1, retain=True) for post in posts),
                *(client.publish(self._prefix + "events", body, qos=1) for _, body in events),
            )
            posts = []
            if events:
                self._drop_old_doubts()
                self._in_doubt.append((time.monotonic(), self._cursor))
                self._cursor = events[-1][0]

    async def _unsent(self) -> list[tuple[int, str]]:
        if self._holding_events:
            return []
        try:
            return await self._store.events_after(self._cursor)
        except Unavailable:  # The journal reports that itself. The next news brings another try.
            return []

    async def _keep_sending_fleeting(self, client: aiomqtt.Client, reader: Reader) -> None:
        while True:
            await reader.woken.wait()
            await asyncio.sleep(FLEETING_DELAY_S)
            with contextlib.suppress(aiomqtt.MqttError):  # The link notices a lost connection by itself.
                await self._send_fleeting(client, reader)

    async def _send_fleeting(self, client: aiomqtt.Client, reader: Reader) -> None:
        posts = [post for post in reader.take() if post.topic.startswith(_FLEETING)]
        await asyncio.gather(*(client.publish(self._prefix + post.topic, post.payload, retain=True) for post in posts))

    async def _keep_saving(self) -> None:
        while True:
            await asyncio.sleep(SAVE_CURSOR_S)
            await self._save()

    async def _save(self) -> None:
        if self._cursor != self._saved:
            self._saved = self._cursor
            await self._store.save_cursor(self.name, self._saved)

"""Feeds one broker with a table's retained topics and its events."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Protocol

import aiomqtt

from buzzboard.common._bulletin import Bulletin, Post, Reader
from buzzboard.mqtt._address import ROOT, Address
from buzzboard.mqtt._link import Link

ONLINE, OFFLINE = '{"online": true}', '{"online": false}'
SAVE_CURSOR_S = 2.0
_FLEETING = ("board", "clock", "scale", "display/")
"""Sent at QoS 0: the next value is on its way, and all are sent again on reconnecting."""


class Outbox(Protocol):
    on_events: list[Callable[[list[tuple[int, str]]], None]]

    async def events_after(self, seq: int) -> list[tuple[int, str]]: ...
    async def cursor(self, name: str) -> int: ...
    async def save_cursor(self, name: str, seq: int) -> None: ...


class Publisher:
    def __init__(
        self,
        name: str,
        address: Address,
        table: str,
        retained: Bulletin,
        outbox: Outbox,
        on_assignment: Callable[[bytes], None],
    ) -> None:
        """`name` is the key of this broker's cursor in the outbox."""
        self.name = name
        self._prefix = f"{ROOT}/{table}/"
        self._retained = retained
        self._outbox = outbox
        self._on_assignment = on_assignment
        self._reader: Reader | None = None
        self._cursor = self._saved = 0
        self._leaving = self._declared = False
        self.link = Link(address, [self._prefix + "assignment", self._prefix + "status"], self._heard)
        outbox.on_events.append(lambda _: self._wake())

    async def open(self) -> None:
        self._cursor = self._saved = await self._outbox.cursor(self.name)

    async def run(self) -> None:
        saving = asyncio.create_task(self._keep_saving())
        try:
            await self.link.run(self._speak, aiomqtt.Will(self._prefix + "status", OFFLINE, qos=1, retain=True))
        finally:
            saving.cancel()

    async def leave(self, running: asyncio.Task[None]) -> None:
        """Send what is waiting, say that the table is offline, and end the task that runs `run`."""
        self._leaving = True
        self._wake()
        if self.link.connected:
            await asyncio.wait([running], timeout=2)
        running.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await running
        await self._save()

    def _wake(self) -> None:
        if self._reader:
            self._reader.woken.set()

    def _heard(self, topic: str, payload: bytes, retained: bool) -> None:
        if topic == self._prefix + "assignment":
            self._on_assignment(payload)
        elif topic == self._prefix + "status" and payload == OFFLINE.encode() and not retained:
            # The will of an earlier connection, which the broker has only now given up on.
            self._declared = False
            self._wake()

    async def _speak(self, client: aiomqtt.Client) -> None:
        self._declared = False
        with self._retained.read() as self._reader:
            while True:
                posts = await self._reader.next()
                leaving = self._leaving
                if not self._declared:
                    self._declared = True
                    posts.append(Post("status", ONLINE))
                await self._send(client, posts)
                if leaving:
                    await client.publish(self._prefix + "status", OFFLINE, qos=1, retain=True)
                    return

    async def _send(self, client: aiomqtt.Client, posts: list[Post]) -> None:
        while (events := await self._outbox.events_after(self._cursor)) or posts:
            lasting = [(post.topic, post.payload, 1, True) for post in posts if not post.topic.startswith(_FLEETING)]
            fleeting = [(post.topic, post.payload, 0, True) for post in posts if post.topic.startswith(_FLEETING)]
            # The game and its events go first, and alone, so that nothing else stands in their way in the broker.
            for batch in (lasting + [("events", body, 1, False) for _, body in events], fleeting):
                await asyncio.gather(*(client.publish(self._prefix + item[0], *item[1:]) for item in batch))
            self._cursor, posts = events[-1][0] if events else self._cursor, []

    async def _keep_saving(self) -> None:
        while True:
            await asyncio.sleep(SAVE_CURSOR_S)
            await self._save()

    async def _save(self) -> None:
        if self._cursor != self._saved:
            self._saved = self._cursor
            await self._outbox.save_cursor(self.name, self._saved)

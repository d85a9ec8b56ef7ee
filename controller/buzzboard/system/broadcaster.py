"""Fans the latest values out to readers of any speed.

A reader that falls behind gets only the newest value of each topic and the last few announcements, so it slows
nobody and holds bounded memory.
"""

import asyncio
import contextlib
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator

MAX_ANNOUNCEMENTS = 256


class Post:
    """A payload that is costly to make may be given as a function, which runs once, for its first reader."""

    def __init__(self, topic: str, payload: str | Callable[[], str], *, quick: bool = False) -> None:
        """A `quick` function may run on the event loop, because its cost does not grow with what is stored."""
        self.topic = topic
        self.posted = time.monotonic()
        self.is_quick = quick or isinstance(payload, str)
        """Whether the event loop may ask for the payload. Otherwise a `Worker` must ask first."""
        self._payload = payload
        self._encoded: bytes | None = None
        self._building = threading.Lock()

    @property
    def payload(self) -> str:
        return self._payload if isinstance(self._payload, str) else self.encoded.decode()

    @property
    def encoded(self) -> bytes:
        """The payload in UTF-8. Every reader is given these same bytes."""
        with self._building:
            if self._encoded is None:
                self._encoded = (self._payload if isinstance(self._payload, str) else self._payload()).encode()
                self.is_quick = True
            return self._encoded


class Reader:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.changed: dict[str, Post] = {}
        self.announced: deque[Post] = deque(maxlen=MAX_ANNOUNCEMENTS)
        self.woken = asyncio.Event()

    async def next(self) -> list[Post]:
        await self.woken.wait()
        return self.take()

    def take(self) -> list[Post]:
        posts = [*self.changed.values(), *self.announced]
        self.changed.clear()
        self.announced.clear()
        self.woken.clear()
        return posts


class Broadcaster:
    def __init__(self) -> None:
        self._latest: dict[str, Post] = {}
        self._readers: list[Reader] = []

    def latest(self, topic: str) -> Post:
        return self._latest[topic]

    def get(self, topic: str) -> str | None:
        return self._latest[topic].payload if topic in self._latest else None

    def post(self, topic: str, payload: str | Callable[[], str], *, again: bool = False, quick: bool = False) -> None:
        """Set a topic's value. Readers get an unchanged value only with `again`."""
        if isinstance(payload, str) and not again and self.get(topic) == payload:
            return
        post = self._latest[topic] = Post(topic, payload, quick=quick)
        for reader in self._readers:
            if topic.startswith(reader.prefix):
                reader.changed[topic] = post
                reader.woken.set()

    def forget(self, topic: str) -> None:
        """Stop giving a topic to new readers."""
        self._latest.pop(topic, None)

    def announce(self, topic: str, payload: str) -> None:
        """Send a message to the current readers only. It is not stored for later ones."""
        post = Post(topic, payload)
        for reader in self._readers:
            if topic.startswith(reader.prefix):
                reader.announced.append(post)
                reader.woken.set()

    @contextlib.contextmanager
    def read(self, prefix: str = "") -> Iterator[Reader]:
        """A reader whose first batch holds the latest value of every topic under `prefix`."""
        reader = Reader(prefix)
        reader.changed = {topic: post for topic, post in self._latest.items() if topic.startswith(prefix)}
        reader.woken.set()
        self._readers.append(reader)
        try:
            yield reader
        finally:
            self._readers.remove(reader)

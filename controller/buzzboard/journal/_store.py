"""One queue and one writer: the journal for an event loop, which must never wait on an SD card."""

import asyncio
import json
import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from buzzboard.common._errors import Unavailable
from buzzboard.common._messages import Json
from buzzboard.journal._files import explained
from buzzboard.journal._journal import Draft, Journal

log = logging.getLogger(__name__)
T = TypeVar("T")

PAGE = 500
MAX_WAITING = 1000
MAX_UNSAVED = 2000
RETRY_S = 1.0


class Store:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._thread = ThreadPoolExecutor(1, "journal")
        self._waiting = 0
        self._recent: deque[tuple[int, str]] = deque(maxlen=64)
        self._unsaved: deque[Draft] = deque()
        self.id = journal.id
        self.seq = journal.seq
        self.warning = journal.warning
        self.fault: str | None = None
        self.on_events: list[Callable[[list[tuple[int, str]]], None]] = []

    def submit(self, work: Callable[[Journal], T], then: Callable[[T], None] | None = None) -> asyncio.Future[T]:
        """Queue work for the journal's thread.

        `then` gets the result on the event loop, in the order of the queue, even if the caller has stopped waiting.
        """
        if self._waiting >= MAX_WAITING:
            raise Unavailable("busy", "The disk is not keeping up, so nothing was saved. Try again shortly.")
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[T] = loop.create_future()

        def run() -> None:
            try:
                with explained():
                    outcome: T | Exception = work(self._journal)
            except Exception as error:
                outcome = error
            events, self._journal.unannounced = self._journal.unannounced, []
            loop.call_soon_threadsafe(finish, outcome, events)

        def finish(outcome: T | Exception, events: list[tuple[int, str]]) -> None:
            self._waiting -= 1
            if events:
                self.seq, self.fault = events[-1][0], None
                self._recent += events
            if isinstance(outcome, Unavailable):
                self.fault = outcome.message
            if not answer.cancelled():
                answer.set_exception(outcome) if isinstance(outcome, Exception) else answer.set_result(outcome)
            if then and not isinstance(outcome, Exception):
                then(outcome)
            for listener in self.on_events if events else ():
                listener(events)

        self._waiting += 1
        self._thread.submit(run)
        return answer

    def saved_lately(self, request: Json) -> bool:
        """Whether a request's `id` is among the latest to be committed. This does not wait for the disk."""
        return json.dumps(request.get("id")) in self._journal.recent_requests.copy()

    def log(self, draft: Draft) -> None:
        """Record what has already happened. If the disk refuses, it is kept in memory and tried again."""
        if len(self._unsaved) < MAX_UNSAVED:
            self._unsaved.append(draft)
        else:
            log.error("Not saved, for want of a disk: %s", draft.events)
        if not self.fault:
            self._save_soon()

    def _save_soon(self) -> None:
        def save(journal: Journal) -> None:
            while self._unsaved:
                journal.append(self._unsaved[0])
                self._unsaved.popleft()

        if self._waiting < MAX_WAITING:
            self.submit(save).add_done_callback(asyncio.Future.exception)

    async def retry(self) -> None:
        """Runs for as long as the service does."""
        while True:
            await asyncio.sleep(RETRY_S)
            if self._unsaved and not self._waiting:
                self._save_soon()

    async def events_after(self, seq: int) -> list[tuple[int, str]]:
        if seq >= self.seq:
            return []
        if self._recent and seq >= self._recent[0][0] - 1:
            return [event for event in self._recent if event[0] > seq]
        return await self.submit(lambda journal: journal.events(seq, PAGE))

    async def cursor(self, name: str) -> int:
        """How far a broker has been fed. A broker that is new to us starts from now."""

        def read(journal: Journal) -> int:
            saved = journal.note(f"cursor:{name}")
            if saved is None:
                journal.set_note(f"cursor:{name}", str(journal.seq))
            return journal.seq if saved is None else int(saved)

        try:
            return await self.submit(read)
        except Unavailable:
            return self.seq

    async def save_cursor(self, name: str, seq: int) -> None:
        try:
            await self.submit(lambda journal: journal.set_note(f"cursor:{name}", str(seq)))
        except Unavailable as error:  # The price is that some events are published twice.
            log.debug("Cursor not saved: %s", error)

    async def drained(self) -> None:
        """Wait for all that is queued, with one more try at whatever the disk has refused."""
        self._save_soon()
        await self.submit(lambda _: None)

    async def close(self) -> None:
        await self.submit(Journal.close)
        self._thread.shutdown()

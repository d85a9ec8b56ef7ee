"""Threads for work that grows with what is stored, which the main event loop must never do.

That loop renews the relay's lease and passes on STOP. A `Worker` is a thread with an event loop of its own, so a crowd
of readers costs the main loop one busy thread, however large the crowd is.
A job that waits for the disk holds up no other job.
"""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from concurrent.futures import Future
from contextvars import ContextVar
from functools import cached_property
from typing import Any, TypeVar

from buzzboard.base import Unavailable

T = TypeVar("T")
MAX_JOBS = 600
"""More than there can be connections, so only a crowd that asks and hangs up can reach it."""
_MAIN_LOOP: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("main loop", default=None)


class Worker:
    def __init__(self, name: str) -> None:
        self._name = name
        self._closed: Future[None] = Future()
        self._waiting: dict[Hashable, asyncio.Task[Any]] = {}
        self._running: dict[Hashable, asyncio.Task[Any]] = {}

    async def run(self, work: Callable[[], Awaitable[T]], key: Hashable = None) -> T:
        """Callers with the same `key` share one result. It is never stale, since it is begun after all have asked."""
        key = object() if key is None else key
        if key not in self._waiting:
            if len(self._waiting) + len(self._running) >= MAX_JOBS:
                raise Unavailable("busy", "Too many are reading at once. Try again shortly.")
            self._waiting[key] = asyncio.create_task(self._run_in_turn(work, key))
        result: T = await asyncio.shield(self._waiting[key])
        return result

    def close(self) -> None:
        for task in (*self._waiting.values(), *self._running.values()):
            task.cancel()
        self._closed.set_result(None)

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        """The thread starts when it is first needed."""
        loop = asyncio.SelectorEventLoop()

        async def until_closed() -> None:
            await asyncio.wrap_future(self._closed)

        def serve() -> None:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(until_closed())

        threading.Thread(target=serve, name=self._name, daemon=True).start()
        return loop

    async def _run_in_turn(self, work: Callable[[], Awaitable[T]], key: Hashable) -> T:
        main_loop = asyncio.get_running_loop()

        async def on_the_thread() -> T:
            _MAIN_LOOP.set(main_loop)
            return await work()

        if earlier := self._running.get(key):
            await asyncio.wait([earlier])
        self._running[key] = self._waiting.pop(key)
        try:
            return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(on_the_thread(), self._loop))
        finally:
            del self._running[key]


async def on_main_loop(work: Coroutine[Any, Any, T]) -> T:
    """Await something that belongs to the main event loop, whether from that loop or from a `Worker`."""
    main_loop = _MAIN_LOOP.get()
    if main_loop in (None, asyncio.get_running_loop()):
        return await work
    assert main_loop
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, main_loop))

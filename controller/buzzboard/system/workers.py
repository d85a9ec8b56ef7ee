"""Threads for work that grows with what is stored, which the main event loop must never do.

That loop renews the relay's lease and passes on STOP. A `Worker` runs coroutines one at a time, on a thread that has an
event loop of its own, so a crowd of readers costs the main loop one busy thread, however large the crowd is.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any, TypeVar

from buzzboard.base import Unavailable

T = TypeVar("T")
MAX_WAITING = 100
_MAIN_LOOP: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("main loop", default=None)


class Worker:
    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        self._turn = asyncio.Lock()
        self._waiting: dict[Hashable, asyncio.Task[Any]] = {}

    async def run(self, work: Callable[[], Awaitable[T]], key: Hashable = None) -> T:
        """Callers with the same `key` share one result. It is never stale, since it is begun after all have asked."""
        key = object() if key is None else key
        if key not in self._waiting:
            if len(self._waiting) >= MAX_WAITING:
                raise Unavailable("busy", "Too many are reading at once. Try again shortly.")
            self._waiting[key] = asyncio.create_task(self._run_in_turn(work, key))
        result: T = await asyncio.shield(self._waiting[key])
        return result

    async def close(self) -> None:
        """Drop the work that is waiting, and finish the work that has begun."""
        for task in self._waiting.values():
            task.cancel()
        await asyncio.wrap_future(self._thread.submit(self._runner.close))
        self._thread.shutdown(wait=False)

    async def _run_in_turn(self, work: Callable[[], Awaitable[T]], key: Hashable) -> T:
        main_loop = asyncio.get_running_loop()

        async def on_the_thread() -> T:
            _MAIN_LOOP.set(main_loop)
            return await work()

        async with self._turn:
            del self._waiting[key]
            return await main_loop.run_in_executor(self._thread, lambda: self._runner.run(on_the_thread()))


async def on_main_loop(work: Coroutine[Any, Any, T]) -> T:
    """Await something that belongs to the main event loop, whether from that loop or from a `Worker`."""
    main_loop = _MAIN_LOOP.get()
    if main_loop in (None, asyncio.get_running_loop()):
        return await work
    assert main_loop
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, main_loop))

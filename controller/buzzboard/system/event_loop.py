"""The event loop on which every command runs."""

import asyncio
import contextlib
import sys
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from buzzboard.system._windows_loop import WindowsLoop
from buzzboard.system.native import on_stop_request, sharpen_clock

T = TypeVar("T")


def run_async(work: Coroutine[Any, Any, T]) -> T:
    """`asyncio.run`, on a loop that has both sockets and child processes, by a clock that the relay process shares."""
    sharpen_clock()
    with asyncio.Runner(loop_factory=WindowsLoop if sys.platform == "win32" else None) as runner:
        return runner.run(work)


def when_asked_to_stop(stop: Callable[[], object]) -> None:
    """Have the running loop call `stop` on Ctrl-C, a closed terminal, or the system's own request."""
    loop = asyncio.get_running_loop()

    def asked() -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed already.
            loop.call_soon_threadsafe(stop)

    on_stop_request(asked, loop.add_signal_handler)

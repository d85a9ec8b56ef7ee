"""The event loop on which every command runs."""

import asyncio
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

from buzzboard.native import sharpen_clock

T = TypeVar("T")


def run_async(work: Coroutine[Any, Any, T]) -> T:
    """`asyncio.run`, on a loop that can watch sockets and by a clock that the relay process shares."""
    sharpen_clock()
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop if sys.platform == "win32" else None) as runner:
        return runner.run(work)

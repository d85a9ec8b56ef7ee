"""Reads a user's file in a process of its own, under caps on time and memory.

A few KB of spreadsheet can unpack to gigabytes of objects. In the table's own process that would hold up the event
loop, and with it the relay's lease.
"""

import asyncio
import contextlib
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Callable
from typing import TypeVar

from buzzboard.base import BuzzboardError, TooCostly, Unavailable
from buzzboard.system.native import OUT_OF_TIME

T = TypeVar("T")

WAIT_S = 60
"""A wall-clock limit, for a machine so busy that the process never reaches its CPU limit."""
ADVICE = "Copy just the list into a new file, and save that as CSV."
TOO_BUSY = "This machine is too busy to read the file. Try again."


async def read_in_subprocess(read: Callable[[bytes], T], data: bytes) -> T:
    """Return `read(data)`. `read` is pickled, so it must be a module-level function or a `partial` of one."""
    try:
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", "buzzboard.system._confined_process", stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
    except OSError as error:
        raise Unavailable("busy", f"The file cannot be read just now: {error.strerror}.", plain=TOO_BUSY) from None
    try:
        async with asyncio.timeout(WAIT_S):
            answer, _ = await process.communicate(pickle.dumps((read, data)))
    except TimeoutError:
        raise Unavailable("busy", TOO_BUSY) from None
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode:
        lack = "time" if process.returncode == OUT_OF_TIME else "memory"
        raise TooCostly(f"The file takes too much {lack} to read. {ADVICE}")
    outcome: T | BuzzboardError = pickle.loads(answer)
    if isinstance(outcome, BuzzboardError):
        raise outcome
    return outcome

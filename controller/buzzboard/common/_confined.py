"""Reads a user's file in a process of its own, under caps on time and memory.

A few KB of spreadsheet can unpack to gigabytes of objects. In the table's own process that would hold up the event
loop, and with it the relay's lease.
"""

import asyncio
import contextlib
import importlib
import os
import pickle
import resource
import signal
import sys
import time
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from buzzboard.common._errors import BuzzboardError, Malformed, TooCostly, Unavailable

T = TypeVar("T")

MEMORY_BYTES = 96 * 2**20
"""Beyond what the process holds once it has started. Only Linux enforces it."""
CPU_S = 1.5
CPU_PER_START_UP = 4
"""On a slow machine the cap is this many times what starting the process took."""
WAIT_S = 60
"""For a machine so busy that the process gets little time at all."""
_ADVICE = "Copy just the list into a new file, and save that as CSV."


async def confined(read: Callable[[bytes], T], data: bytes) -> T:
    """`read(data)`, which is a module's function or a `partial` of one."""
    try:
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", __name__, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
    except OSError as error:
        raise Unavailable("busy", f"The file cannot be read just now: {error.strerror}.") from None
    try:
        answer, _ = await asyncio.wait_for(process.communicate(pickle.dumps((read, data))), WAIT_S)
    except TimeoutError:
        raise Unavailable("busy", "This machine is too busy to read the file. Try again.") from None
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode:
        lack = "time" if process.returncode == -signal.SIGPROF else "memory"
        raise TooCostly(f"The file takes too much {lack} to read. {_ADVICE}")
    outcome: T | BuzzboardError = pickle.loads(answer)
    if isinstance(outcome, BuzzboardError):
        raise outcome
    return outcome


def _cap() -> None:
    with contextlib.suppress(OSError, ValueError):
        held_bytes = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (held_bytes + MEMORY_BYTES,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Nothing handles SIGPROF, so the kernel ends the process, even inside a C library.
    signal.setitimer(signal.ITIMER_PROF, max(CPU_S, CPU_PER_START_UP * time.process_time()))


def _main() -> None:
    read, data = pickle.load(sys.stdin.buffer)
    if data.startswith(b"PK"):
        importlib.import_module("openpyxl")  # Loading it is no part of the file's cost.
    _cap()
    try:
        outcome = read(data)
    except MemoryError:
        os._exit(1)
    except BuzzboardError as error:
        outcome = error
    except Exception as error:
        outcome = Malformed(f"the file cannot be read ({type(error).__name__}: {error}). {_ADVICE}")
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _main()

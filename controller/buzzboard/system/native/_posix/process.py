"""This process: its clock, its priority, its caps and its end."""

import sys

assert sys.platform != "win32"

import contextlib
import os
import resource
import signal
from collections.abc import Callable
from pathlib import Path

OUT_OF_TIME = -signal.SIGPROF
"""The status of a process that met its cap on time."""


def sharpen_clock() -> None:
    """Make `time.monotonic` good to a millisecond, and the same in every process. Call it before any time is taken."""


def ask_for_priority(level: int) -> bool:
    """Have this process run before all ordinary ones, if it may."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(level))
            return True
    return False


def cap_this_process(more_bytes: int, more_cpu_s: float) -> None:
    """End it, or raise `MemoryError` in it, once it takes this much more. macOS enforces only the time."""
    with contextlib.suppress(OSError, ValueError):
        held_bytes = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (held_bytes + more_bytes,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Nothing handles SIGPROF, so the kernel ends the process, even inside a C library.
    signal.setitimer(signal.ITIMER_PROF, more_cpu_s)


def on_stop_request(stop: Callable[[], object], handle: Callable[[int, Callable[[], object]], object]) -> None:
    """Call `stop`, perhaps from another thread, when the user or the system asks this process to end.

    Where such requests are signals, `handle` is what sets the handler of one.
    """
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
        handle(number, stop)

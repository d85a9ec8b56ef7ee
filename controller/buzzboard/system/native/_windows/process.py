"""This process: its clock, its priority, its caps and its end."""

import sys

assert sys.platform == "win32"

import _winapi
import ctypes
import os
import threading
import time
from collections.abc import Callable
from ctypes import wintypes

OUT_OF_TIME = 3
WATCH_EVERY_S = 0.01
_CTRL_CLOSE_EVENT = 2

_kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
_THIS_PROCESS = wintypes.HANDLE(_winapi.GetCurrentProcess())
_ConsoleHandler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
_handlers: list[object] = []
"""Windows keeps only their addresses."""


class _MemoryCounters(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS, in psapi.h."""

    _fields_ = (
        ("cb", wintypes.DWORD),
        ("PageFaultCount", wintypes.DWORD),
        ("working_set_and_pools", ctypes.c_size_t * 6),
        ("PagefileUsage", ctypes.c_size_t),
        ("PeakPagefileUsage", ctypes.c_size_t),
    )


def sharpen_clock() -> None:
    """Before Python 3.13 the clock has steps of 15.6 ms. This is the change that 3.13 made.

    The two clocks start from different moments. With one put in the other's place, no caller can mix them.
    """
    if sys.version_info < (3, 13):
        time.monotonic = time.perf_counter


def ask_for_priority(level: int) -> bool:
    """This class is the highest that any user may have."""
    return bool(_kernel32.SetPriorityClass(_THIS_PROCESS, _winapi.HIGH_PRIORITY_CLASS))


def cap_this_process(more_bytes: int, more_cpu_s: float) -> None:
    most_bytes, most_cpu_s = _committed_bytes() + more_bytes, time.process_time() + more_cpu_s

    def watch() -> None:
        while _committed_bytes() <= most_bytes:
            if time.process_time() > most_cpu_s:
                os._exit(OUT_OF_TIME)
            time.sleep(WATCH_EVERY_S)
        os._exit(1)

    threading.Thread(target=watch, name="caps", daemon=True).start()


def _committed_bytes() -> int:
    counters = _MemoryCounters()
    _kernel32.K32GetProcessMemoryInfo(_THIS_PROCESS, ctypes.byref(counters), ctypes.sizeof(counters))
    return int(counters.PagefileUsage)


def on_stop_request(stop: Callable[[], object], handle: Callable[[int, Callable[[], object]], object]) -> None:
    """Ctrl-C, Ctrl-Break and a closed window each call the handler in a new thread."""

    def handler(event: int) -> bool:
        stop()
        if event >= _CTRL_CLOSE_EVENT:  # Windows ends the process when this returns, and in any case after 5 s.
            threading.Event().wait()
        return True

    _handlers.append(_ConsoleHandler(handler))
    _kernel32.SetConsoleCtrlHandler(_handlers[-1], True)

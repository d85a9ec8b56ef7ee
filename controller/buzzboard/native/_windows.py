"""Windows. `_posix` says what each name is for."""

import sys

assert sys.platform == "win32"

import _winapi
import msvcrt
import os
import time
from pathlib import Path

HELD_FOR_S = 2
_ERROR_ACCESS_DENIED, _ERROR_SHARING_VIOLATION = 5, 32
_FILE_SHARE_ALL = 7
_FILE_FLAG_BACKUP_SEMANTICS = 0x02000000


class TerminalError(Exception):
    """Never raised: here every fault of pyserial's is an `OSError`."""


def sharpen_clock() -> None:
    """Before Python 3.13 the clock has steps of 15.6 ms. This is the change that 3.13 made.

    The two clocks start from different moments. With one put in the other's place, no caller can mix them.
    """
    if sys.version_info < (3, 13):
        time.monotonic = time.perf_counter


def move(source: Path, target: Path) -> None:
    """A file that is open cannot be moved or replaced, and a virus scanner opens each new one for a moment."""
    deadline = time.monotonic() + HELD_FOR_S
    while True:
        try:
            source.replace(target)
            return
        except OSError as error:
            if error.winerror not in (_ERROR_ACCESS_DENIED, _ERROR_SHARING_VIOLATION) or time.monotonic() > deadline:
                raise
        time.sleep(0.02)


def open_folder(path: Path) -> int:
    access, flags = _winapi.GENERIC_WRITE, _FILE_FLAG_BACKUP_SEMANTICS
    handle = _winapi.CreateFile(str(path), access, _FILE_SHARE_ALL, 0, _winapi.OPEN_EXISTING, flags, 0)
    return msvcrt.open_osfhandle(handle, os.O_WRONLY)


def give_file(path: Path, user_id: int, group_id: int) -> None:
    """A file has the rights of its folder."""

"""Locking, moving and owning files."""

import sys

assert sys.platform == "win32"

import _winapi
import ctypes
import msvcrt
import os
import time
from pathlib import Path

HELD_FOR_S = 2
_ERROR_ACCESS_DENIED, _ERROR_SHARING_VIOLATION, _ERROR_LOCK_VIOLATION = 5, 32, 33
_FILE_SHARE_ALL = 7
_FILE_FLAG_BACKUP_SEMANTICS = 0x02000000


def lock(descriptor: int) -> bool:
    """Of the first byte, which need not exist."""
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
    if ctypes.WinDLL("kernel32", use_last_error=True).LockFile(handle, 0, 0, 1, 0):
        return True
    if (code := ctypes.get_last_error()) != _ERROR_LOCK_VIOLATION:
        raise ctypes.WinError(code)
    return False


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


def held_open(path: Path) -> bool:
    try:
        move(path, path)
    except OSError as error:
        return error.winerror == _ERROR_SHARING_VIOLATION
    return False


def open_folder(path: Path) -> int:
    access, flags = _winapi.GENERIC_WRITE, _FILE_FLAG_BACKUP_SEMANTICS
    handle = _winapi.CreateFile(str(path), access, _FILE_SHARE_ALL, 0, _winapi.OPEN_EXISTING, flags, 0)
    return msvcrt.open_osfhandle(handle, os.O_WRONLY)


def give_file(path: Path, user: str) -> None:
    """A file has the rights of its folder."""


def user_in_place_of_root(*names: str) -> str | None:
    return None

"""Locking, moving and owning files."""

import sys

assert sys.platform != "win32"

import contextlib
import fcntl
import os
import pwd
from pathlib import Path


def lock(descriptor: int) -> bool:
    """Take a file's lock until it is closed or the process ends. False if another has it."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def move(source: Path, target: Path) -> None:
    """Rename at one stroke, over any file that is there."""
    source.replace(target)


def held_open(path: Path) -> bool:
    """Whether some program keeps the file from being moved."""
    return False


def open_folder(path: Path) -> int:
    """A descriptor that `os.fsync` takes."""
    return os.open(path, os.O_RDONLY)


def give_file(path: Path, user: str) -> None:
    account = pwd.getpwnam(user)
    os.chown(path, account.pw_uid, account.pw_gid)


def user_in_place_of_root(*names: str) -> str | None:
    """If this process is root's, the first of these users that exists."""
    if os.geteuid() == 0:
        for name in names:
            with contextlib.suppress(KeyError):
                return pwd.getpwnam(name).pw_name
    return None

"""Linux and macOS."""

import os
import sys
import termios
from pathlib import Path

assert sys.platform != "win32"

TerminalError = termios.error
"""What pyserial lets through when a port will not take a setting. It is no `OSError`."""


def sharpen_clock() -> None:
    """Make `time.monotonic` good to a millisecond, and the same in every process. Call it before any time is taken."""


def move(source: Path, target: Path) -> None:
    """Rename at one stroke, over any file that is there."""
    source.replace(target)


def open_folder(path: Path) -> int:
    """A descriptor that `os.fsync` takes."""
    return os.open(path, os.O_RDONLY)


def give_file(path: Path, user_id: int, group_id: int) -> None:
    os.chown(path, user_id, group_id)

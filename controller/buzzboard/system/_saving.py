"""Writing files so that a power cut leaves them whole."""

import contextlib
import os
from pathlib import Path

from buzzboard.native import give_file, move, open_folder


def write_private(path: Path, text: str, *, owner: str | None = None) -> None:
    """Write UTF-8 that only this user may read, or only the user `owner`.

    A reader, a kill or a power cut finds the old file or the new, whole.
    """
    partial = path.with_name(f".{path.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        write_new(partial, text.encode(), mode=0o600)
        if owner:
            give_file(partial, owner)
        move(partial, path)
    except OSError:
        with contextlib.suppress(OSError):
            partial.unlink()
        raise
    flush_folder(path.parent)


def write_new(path: Path, content: bytes, *, mode: int = 0o666) -> None:
    """Make a file that is not there yet. Its content is on the disk on return, and its name after `flush_folder`."""
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def flush_folder(path: Path) -> None:
    """Put a folder's new, renamed and removed names on the disk."""
    with contextlib.suppress(OSError):  # Some file systems cannot.
        descriptor = open_folder(path)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

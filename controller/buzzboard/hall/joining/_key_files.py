"""The small files that hold keys. They are kept apart from the journal, so that no backup has them."""

import asyncio
import logging
import os
from pathlib import Path
from typing import TypeVar

from buzzboard.base import BuzzboardError, Model, Unavailable, read_json, validate
from buzzboard.system.files import MAX_FILE_BYTES, flush_folder, read_file, write_private

log = logging.getLogger(__name__)

Kept = TypeVar("Kept", bound=Model)


def read_kept(path: Path, shape: type[Kept]) -> Kept | None:
    """A damaged file must not keep a service from starting."""
    try:
        return validate(shape, read_json(read_file(path), MAX_FILE_BYTES)) if os.path.lexists(path) else None
    except BuzzboardError:
        log.warning("%s cannot be read, so it is passed over. Join the hall again.", path)
        return None


async def keep(path: Path, value: Model | None) -> None:
    """A power cut leaves the old file or the new, whole. None removes it."""
    try:
        await asyncio.to_thread(_replace, path, value)
    except OSError as error:
        message = f"Cannot write {path}: {error.strerror}."
        raise Unavailable("cannot_write", message, plain="That could not be saved. Is the disk full?") from None


def _replace(path: Path, value: Model | None) -> None:
    if value is None:
        path.unlink(missing_ok=True)
        flush_folder(path.parent)
    else:
        write_private(path, value.model_dump_json())

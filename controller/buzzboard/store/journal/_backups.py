"""Making a backup, checking a journal, and restoring a backup."""

import contextlib
import os
import sqlite3
from pathlib import Path

from buzzboard.base import Unavailable
from buzzboard.store.journal._entries import Damaged
from buzzboard.store.journal._examine import (
    BROKEN_LOG,
    KeepAs,
    Replacement,
    examine,
    find_damage,
    salvage,
    upgraded,
    with_new_id,
)
from buzzboard.store.journal._file import NOTICE, as_unavailable, swap_in
from buzzboard.store.journal._folder import JOURNAL, DataFolder, Mark
from buzzboard.store.journal._images import as_one_file, as_sqlite_sees_it, copy_in_memory, log_hides_commits, reading
from buzzboard.store.journal._rebuild import Describe
from buzzboard.store.journal._rows import ENTRIES, last_key, write_note
from buzzboard.store.journal._schema import VERSION, format_of
from buzzboard.system.files import flush_folder, write_new
from buzzboard.system.native import move


def _backup_refused(damage: str) -> Damaged:
    advice = "Restart Buzzboard, which saves all that can be read, and then make one."
    return Damaged(f"No backup was made, because the journal is damaged: {damage}. {advice}")


def check_journal(folder: Path, describe: Describe) -> str | None:
    """What is wrong with the folder's journal, if anything. Nothing is changed."""
    with as_unavailable():
        replacement = examine(folder / JOURNAL, Mark.read(folder), describe)
    if replacement is None:
        return None
    replacement.db.close()
    return replacement.damage


def as_backup(copy: sqlite3.Connection) -> bytes:
    """Check a copy of a journal, and return it as the bytes of a backup file. Closes `copy`."""
    with as_unavailable(), contextlib.closing(copy):
        if damage := find_damage(copy, format_of(copy, Path(JOURNAL))):
            raise _backup_refused(damage)
        return as_one_file(copy)


def back_up(folder: Path, target: Path, describe: Describe) -> None:
    """Copy a journal that may be in use, as one checked file. An existing file is never replaced."""
    if not (folder / JOURNAL).exists():
        raise Unavailable("no_store", f"There is no journal in {folder}. Give the table's folder with --data.")
    if target.exists():
        raise Unavailable("exists", f"{target} already exists. Choose another name.")
    if not target.parent.is_dir():
        raise Unavailable("no_folder", f"There is no folder {target.parent}.")
    if damage := check_journal(folder, describe):
        raise _backup_refused(damage)
    with as_unavailable(), reading(folder / JOURNAL) as live:
        content = as_backup(copy_in_memory(live))
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        write_new(partial, content)
        move(partial, target)
        flush_folder(target.parent)
    except OSError as error:
        raise Unavailable("cannot_write", f"Cannot write {target}: {error.strerror}.") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def restore(folder: DataFolder, backup: Path, describe: Describe) -> tuple[Path | None, str]:
    """Return the folder to which the old journal was moved, and a notice of any damage in the backup."""
    try:
        found = _read_backup(backup, describe)
    except OSError as error:
        raise Unavailable("no_backup", f"Cannot read {backup}: {error.strerror}.") from None
    with as_unavailable(), contextlib.closing(found.db) as db:
        if found.damage and last_key(db, ENTRIES) == 0:
            raise Damaged(f"{backup} is not a Buzzboard backup, or nothing in it can be read. Nothing was changed.")
        folder.finish_swap()
        old_folder = folder.path / folder.free_name(KeepAs.REPLACED)
        write_note(db, NOTICE, "")
        swap_in(folder, Replacement(with_new_id(db), KeepAs.REPLACED))
        folder.finish_swap()
    return old_folder if old_folder.exists() else None, found.notice.replace("The journal", "The backup", 1)


def _read_backup(backup: Path, describe: Describe) -> Replacement:
    """Read the backup into memory, so that SQLite creates no files beside it."""
    backup.open("rb").close()
    try:
        with contextlib.closing(as_sqlite_sees_it(backup)) as db:
            version = format_of(db, backup)
            damage = find_damage(db, version) or (BROKEN_LOG if log_hides_commits(backup) else None)
            if damage is None:
                return Replacement(copy_in_memory(db)) if version == VERSION else upgraded(db, None, describe)
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        damage = "part of its file cannot be read"
    return salvage(backup, damage, None, describe)

import asyncio
import contextlib
import sqlite3

import pytest

from buzzboard.common._errors import Unavailable
from buzzboard.journal import _files
from buzzboard.journal._journal import Draft, Journal
from buzzboard.journal._store import Store

EVENT = {"type": "note", "text": "x" * 3000}


def filled(folder, entries=50):
    with contextlib.closing(Journal(folder, "t")) as journal:
        for _ in range(entries):
            journal.append(Draft([EVENT]))
    return folder / _files.FILE_NAME


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"rubbish" * 999,
        lambda data: data[: len(data) // 2],
        lambda data: data[:40960] + b"\xff" * 8192 + data[49152:],
    ],
)
def test_a_damaged_journal_is_kept_aside_each_time(tmp_path, harm):
    for number in (1, 2):
        path = filled(tmp_path)
        path.write_bytes(damaged := harm(path.read_bytes()))
        with contextlib.closing(Journal(tmp_path, "t")) as journal:
            assert journal.seq == 0
            assert f"damaged-{number}" in journal.warning
        assert (tmp_path / f"damaged-{number}" / path.name).read_bytes() == damaged


@pytest.mark.parametrize(
    ("pragma", "words"), [("user_version = 99", "newer Buzzboard"), ("application_id = 7", "not a Buzzboard")]
)
def test_a_journal_that_is_not_ours_to_read_is_left_alone(tmp_path, pragma, words):
    path = filled(tmp_path, 1)
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA {pragma}")
    before = path.read_bytes()
    with pytest.raises(Unavailable, match=words):
        Journal(tmp_path, "t")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("script", "version"), [("CREATE TABLE more (x);", 2), ("CREATE TABLE more (x); nonsense;", 1)]
)
def test_a_migration_is_all_or_nothing(tmp_path, monkeypatch, script, version):
    path = filled(tmp_path, 3)
    monkeypatch.setattr(_files, "MIGRATIONS", (_files.MIGRATIONS[0], script))
    with contextlib.suppress(Unavailable):
        Journal(tmp_path, "t").close()
    with contextlib.closing(sqlite3.connect(path)) as db:
        found = "SELECT (SELECT count(*) FROM events), count(*) FROM sqlite_master WHERE name = 'more'"
        assert db.execute(found).fetchone() == (3, version - 1)
        assert db.execute("PRAGMA user_version").fetchone() == (version,)


async def test_what_happened_while_the_disk_was_full_is_saved_once_there_is_room(tmp_path):
    journal = Journal(tmp_path, "t")
    store = Store(journal)
    journal._db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(Unavailable, match="disk is full"):
        await store.submit(lambda journal: journal.append(Draft([EVENT] * 9)))
    store.log(Draft([EVENT] * 9))
    await store.drained()
    assert (store.seq, "full" in store.fault) == (0, True)
    journal._db.execute("PRAGMA max_page_count = 100000")
    await store.drained()
    assert ([seq for seq, _ in await store.events_after(0)], store.fault) == (list(range(1, 10)), None)
    await store.close()


async def test_a_commit_takes_effect_even_if_its_caller_has_gone(tmp_path):
    store, effects = Store(Journal(tmp_path, "t")), []
    store.submit(lambda journal: journal.append(Draft([EVENT])), effects.append).cancel()
    await store.drained()
    await asyncio.sleep(0)
    assert (effects, store.seq) == ([1], 1)
    await store.close()

"""A large journal does not hold up a start, and its damage is found and mended all the same."""

import contextlib
import sqlite3

import pytest

from buzzboard.base import Unavailable
from buzzboard.store.journal import Commit, Damaged, Store, _examine, _file
from buzzboard.store.journal._journal import DAMAGE_FOUND
from tests.rig.games import SCRIMMAGE
from tests.rig.stores import OpenJournal

JOURNAL = "journal.sqlite"


@pytest.fixture
def folder(tmp_path):
    """An old event, then enough to make the journal large, then a game."""
    with OpenJournal(tmp_path) as store:
        store.journal.append(Commit([{"type": "note", "text": "long ago"}]))
        store.journal.append(Commit([{"type": "note", "text": "x" * 4500}] * (_file.LARGE_BYTES // 4500)))
        store.play(*SCRIMMAGE)
        store.journal.append(Commit([{"type": "note", "text": "just now"}]))
    return tmp_path


def after_the_check(store):
    store.journal._file.later_check.wait()
    store.journal.maintain()
    return " ".join(store.journal.notices)


def flip_a_bit_of(folder, text):
    content = bytearray((folder / JOURNAL).read_bytes())
    content[content.index(text)] ^= 1
    (folder / JOURNAL).write_bytes(content)


def test_a_whole_one_starts_without_a_full_check_and_then_passes_it(folder, monkeypatch):
    monkeypatch.setattr(_examine, "find_damage", lambda *_: pytest.fail("The start waited for a full check."))
    with OpenJournal(folder) as store:
        store.play({"type": "run", "spot": 30})
        assert after_the_check(store) == ""
    assert not (folder / "check-at-start").exists()


def test_old_damage_is_found_in_play_and_mended_at_the_next_start(folder):
    flip_a_bit_of(folder, b"long ago")
    with OpenJournal(folder) as store:
        assert store.journal.notices == []
        assert "Restart" in after_the_check(store)
        store.play({"type": "run", "spot": 30})
        before = store.journal.id, store.everything()
    with OpenJournal(folder) as store:
        assert ("damaged-1" in store.notice, store.journal.id, store.everything()) == (True, *before)
    assert not (folder / "check-at-start").exists()


def test_a_ruined_page_is_found_in_play(folder):
    with (folder / JOURNAL).open("r+b") as file:
        file.seek(4096 * 40)
        file.write(bytes(4096 * 3))
    with OpenJournal(folder) as store:
        assert after_the_check(store) == DAMAGE_FOUND
    with OpenJournal(folder) as store:
        assert "damaged-1" in store.notice


def test_recent_damage_is_mended_at_once(folder):
    with OpenJournal(folder) as store:
        journal_id = store.journal.id
    flip_a_bit_of(folder, b"just now")
    with OpenJournal(folder) as store:
        assert ("damaged-1" in store.notice, store.journal.id) == (True, journal_id), "a loss would give it a new id"


def test_one_that_has_lost_its_last_entry_is_noticed_at_once(folder):
    with contextlib.closing(sqlite3.connect(folder / JOURNAL)) as db, db:
        db.execute("DELETE FROM entries WHERE id = (SELECT max(id) FROM entries)")
    with OpenJournal(folder) as store:
        assert "older copy" in store.notice


def test_a_stop_in_the_midst_of_the_check_raises_no_alarm(folder):
    OpenJournal(folder).close()
    assert not (folder / "check-at-start").exists()


async def test_work_that_meets_damage_has_the_next_start_check_it_all(folder):
    def work():
        raise Damaged

    with OpenJournal(folder) as opened, pytest.raises(Unavailable):
        await Store(opened.journal).submit(work)
    with OpenJournal(folder) as opened:
        assert opened.journal._file.later_check is None

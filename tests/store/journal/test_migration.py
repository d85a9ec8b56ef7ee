"""Migration from format 1. `test_released_stores.py` checks what the migrated journal serves."""

import contextlib
import itertools
import os
import shutil
import sqlite3
import sys

import pytest

from buzzboard.store.journal._schema import VERSION
from tests.rig.stores import OpenJournal, flip
from tests.rig.tools import ROOT
from tests.samples.sample import Sample

JOURNAL, LOG = "journal.sqlite", "journal.sqlite-wal"
CHANGES = {"os.rename", "os.remove", "os.mkdir", "os.rmdir", "sqlite3.connect"}


def sample(name, folder):
    Sample(ROOT / "tests/data/format-1" / name).unpack_store(folder)
    return folder


def contents(folder):
    return {name: (folder / name).read_bytes() for name in (JOURNAL, LOG) if (folder / name).exists()}


def opened_until(folder, fatal_step):
    """Opens it in a process that dies, with no clean-up, just before a change to the disk. Says whether it lived."""
    if (child := os.fork()) == 0:
        steps = itertools.count(1)

        def watch(event, arguments):
            writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
            if (writes or event in CHANGES) and next(steps) == fatal_step:
                os._exit(9)

        sys.addaudithook(watch)
        try:
            OpenJournal(folder)
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, 9)
    return status == 0


def test_every_format_has_samples():
    assert [number for number in range(1, VERSION + 1) if not (ROOT / f"tests/data/format-{number}").is_dir()] == []


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_kill_at_any_step_loses_nothing_and_the_old_files_are_kept(tmp_path):
    before = contents(sample("killed", tmp_path / "whole"))
    with OpenJournal(tmp_path / "whole") as store:
        expected = store.journal.id, store.everything(), ""
    for step in itertools.count(1):
        lived = opened_until(folder := sample("killed", tmp_path / str(step)), step)
        with OpenJournal(folder) as store:
            assert (store.journal.id, store.everything(), store.notice) == expected, step
        assert contents(folder / "before-upgrade-1") == before, step
        assert {path.name for path in folder.iterdir()} == {JOURNAL, "before-upgrade-1", "last-commit", "lock"}, step
        if lived:
            break
    assert step > 12


@pytest.mark.parametrize(("name", "place"), [(LOG, 32 + 40 * 4120 + 20), (LOG, -4100), (JOURNAL, 0)])
def test_a_flipped_bit_in_its_log_or_its_header_hides_nothing(tmp_path, name, place):
    which = "killed" if name == LOG else "games"
    with OpenJournal(sample(which, tmp_path / "whole")) as store:
        expected = store.everything()
    flip(sample(which, tmp_path / "flipped") / name, place)
    with OpenJournal(tmp_path / "flipped") as store:
        assert ("damaged-1" in store.notice, store.everything()) == (True, expected)


@pytest.mark.parametrize(
    ("statement", "steps_lost"),
    [
        ("UPDATE records SET summary = 'z' || substr(summary, 2) WHERE id = {game}", 0),
        ("UPDATE entries SET state = 'z' || substr(state, 2) WHERE id = {entry}", 1),
        ("UPDATE entries SET state = replace(state, 'ball_on', 'ball_oo') WHERE id = {entry}", 1),
        ("UPDATE entries SET state = CAST(x'7bff' AS TEXT) WHERE id = {entry}", 1),
    ],
)
def test_a_damaged_state_or_summary_costs_at_most_that_step(tmp_path, statement, steps_lost):
    with OpenJournal(sample("games", tmp_path / "whole")) as store:
        games, current, journal_id = store.everything()[0], store.loaded.view, store.journal.id
    folder = shutil.copytree(sample("games", tmp_path / "old"), tmp_path / "damaged")
    with contextlib.closing(sqlite3.connect(folder / JOURNAL)) as db, db:
        game = f"'{current['game_id']}'"
        assert db.execute(
            statement.format(game=game, entry=f"(SELECT last_entry FROM records WHERE id = {game})")
        ).rowcount
    with OpenJournal(folder) as store:
        revision = store.loaded.view["revision"]
        assert ("damaged-1" in store.notice, revision) == (True, current["revision"] - steps_lost)
        assert (f"revision {revision}" in store.notice) == (store.journal.id != journal_id) == bool(steps_lost)
        assert [it for it in store.everything()[0] if it[0].game_id != current["game_id"]] == games[1:]


def altered(folder, statement):
    with contextlib.closing(sqlite3.connect(folder / JOURNAL)) as db, db:
        assert db.execute(statement).rowcount
    return OpenJournal(folder)


def test_an_event_that_no_longer_reads_costs_only_its_place_in_the_box_score(tmp_path):
    statement = """UPDATE events SET body = replace(body, '"points"', '"poinus"') WHERE body LIKE '%"touchdown"%'"""
    with altered(sample("games", tmp_path / "data"), statement) as store:
        assert (len(store.everything()[0]), "damaged event" in store.notice) == (19, True)


def test_a_state_of_the_right_shape_that_makes_no_sense_goes_back_a_step(tmp_path):
    statement = """UPDATE entries SET state = json_set(state, '$.teams', json('[]'))
        WHERE id = (SELECT max(last_entry) FROM records WHERE shelf = 'tournament')"""
    with altered(sample("seeding", tmp_path / "data"), statement) as store:
        record = store.history.open_record("tournament")
        assert (f"revision {record.revision}" in store.notice, bool(record.state.teams)) == (True, True)

"""A Pi with the first release, through an upgrade, a failed one and an uninstall. These tests are steps, in order."""

import filecmp
import shutil
import time
from pathlib import Path

import pytest

from tests.pi.guest.system import BACKUPS, CLONE, CONFIG, CURRENT, DATA, LAUNCHER, UNIT, install, unit_says
from tests.pi.guest.table import Table
from tests.rig.games import SCRIMMAGE, ending, run
from tests.rig.pins import HOME

# It passes the installer's checks, ruins the journal as a bad migration might, and then fails to start.
BREAK_AT_START = """
import pathlib, sys
if "serve" in sys.argv:
    pathlib.Path("/var/lib/buzzboard/journal.sqlite").write_text("ruined")
    sys.exit("this release is broken")
"""


@pytest.fixture(scope="module")
def table():
    """Paired once, with the first release: the link must outlive every upgrade."""
    table = Table(token=(DATA / "token").read_text().strip())
    table.wait_until_ready()
    return table


def games(table):
    """What any release says of the games that it has."""
    listed = [summary["game"]["game_id"] for summary in table.ask("/api/games")["games"]]
    return listed, [(event["seq"], event["text"]) for event in table.events()]


def check_that_a_switch_runs_the_board(header):
    header.press(HOME)
    header.wait(on=True)
    header.release(HOME)
    header.wait(on=False)


def test_an_upgrade_keeps_the_games_the_settings_and_the_pairing(table, header, note):
    table.play(*SCRIMMAGE, *ending(7, 3), *SCRIMMAGE, run(31))
    with CONFIG.open("a") as config:
        config.write("# The owner's own line.\n")
    old, (old_games, old_events), settings = CURRENT.resolve(), games(table), CONFIG.read_text()
    assert len(old_games) == 2
    began = time.monotonic()
    assert "Buzzboard is running" in install(CLONE)
    note("the upgrade", time.monotonic() - began)

    assert not old.exists()
    assert Path(table.process.cmdline()[0]).is_relative_to(CURRENT.resolve())
    assert filecmp.cmp(UNIT, CLONE / "hardware/pi/buzzboard.service", shallow=False)
    new_games, new_events = games(table)
    assert (new_games, new_events[: len(old_events)], CONFIG.read_text()) == (old_games, old_events, settings)
    assert (BACKUPS / "before-upgrade/journal.sqlite").exists()
    assert (table.play(run(35))["down"], header.starts) == (2, 0)
    check_that_a_switch_runs_the_board(header)


def test_an_upgrade_that_does_not_start_is_rolled_back_with_its_data(table, header):
    broken = shutil.copytree(CLONE, Path("/srv/broken"))
    with (broken / "controller/buzzboard/__init__.py").open("a") as source:
        source.write(BREAK_AT_START)
    with (broken / "hardware/pi/buzzboard.service").open("a") as unit:
        unit.write("# The broken release's unit.\n")
    table.play(run(36))
    release, unit, (old_games, old_events) = CURRENT.resolve(), UNIT.read_text(), games(table)
    output = install(broken, status=1)

    assert "this release is broken" in output
    assert "The old release is running again" in output
    assert (CURRENT.resolve(), list(release.parent.iterdir()), UNIT.read_text()) == (release, [release], unit)
    new_games, new_events = games(table)
    assert (new_games, new_events[: len(old_events)], header.starts) == (old_games, old_events, 0)
    assert [path.read_text() for path in BACKUPS.glob("failed-*/journal.sqlite")] == ["ruined"]
    check_that_a_switch_runs_the_board(header)


def test_an_uninstall_in_mid_run_stops_the_board_and_keeps_the_games(table, header):
    processes = *table.processes, table.broker
    header.press(HOME)
    header.wait(on=True)
    assert "Buzzboard is removed" in install(CLONE, "--uninstall")
    assert (header.on, [process for process in processes if process.is_running()]) == (False, [])
    assert unit_says("LoadState") == "not-found"
    assert [path for path in (CURRENT.parent, UNIT, LAUNCHER) if path.exists()] == []
    assert b"Bears" in (DATA / "journal.sqlite").read_bytes()
    assert "The owner's own line" in CONFIG.read_text()

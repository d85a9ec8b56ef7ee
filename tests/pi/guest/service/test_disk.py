"""The one disk, which holds the program, the data and /tmp as an SD card does, stalls or fills. Or the data goes."""

import contextlib
import errno
import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.pi.guest.lost_data import data_gone
from tests.pi.guest.system import DATA, run, systemctl
from tests.rig.pins import STOP

IO_LIMITS = Path("/sys/fs/cgroup/system.slice/buzzboard.service/io.max")
RESULT = {"type": "run", "spot": 24}


@pytest.fixture(scope="module", autouse=True)
def writes_are_counted():
    """The kernel charges a file's writes to whoever first dirtied it, so the table must open its journal afresh."""
    systemctl("stop")
    run("systemctl", "set-property", "--runtime", "buzzboard.service", "IOAccounting=yes")


@contextlib.contextmanager
def disk_stalled():
    """The kernel lets the service write two bytes a second."""
    disk = Path("/sys/block/vda/dev").read_text().strip()
    IO_LIMITS.write_text(f"{disk} wbps=2")
    try:
        yield
    finally:
        IO_LIMITS.write_text(f"{disk} wbps=max")


@contextlib.contextmanager
def disk_full():
    path = Path("/var/filler")
    with path.open("wb") as filler, pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
        os.posix_fallocate(filler.fileno(), 0, 2**36)
    try:
        yield
    finally:
        path.unlink()
        os.sync()


@contextlib.contextmanager
def journal_locked():
    with contextlib.closing(sqlite3.connect(DATA / "journal.sqlite")) as another_program:
        another_program.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("stop", ["wire", "screen"])
def test_with_the_disk_stalled_stop_works_and_a_command_waits(running, header, note, plays_on, stop):
    with ThreadPoolExecutor() as pool, disk_stalled():
        answer = pool.submit(running.play, {"type": "clocks", "on": False})
        time.sleep(1)
        assert header.on
        asked = header.tap(STOP) if stop == "wire" else time.monotonic()
        if stop == "screen":
            running.board("stop")
        note("pin off", header.wait(on=False) - asked)
        assert not answer.done()
    assert answer.result()["revision"] == 4
    plays_on()


@pytest.mark.parametrize("trouble", [disk_stalled, journal_locked])
def test_a_result_stops_the_board_before_it_can_be_saved(running, header, note, trouble):
    with ThreadPoolExecutor() as pool, trouble():
        ahead = pool.submit(running.request, "POST", "/api/commands", {"type": "clocks", "on": False})
        time.sleep(0.5)
        assert header.on
        entered, answer = time.monotonic(), pool.submit(running.play, RESULT)
        note("pin off", header.wait(on=False) - entered)
        assert (ahead.done(), answer.done()) == (False, False)
    assert answer.result()["ball_on"] == RESULT["spot"]


def test_with_the_disk_full_a_command_is_refused_and_the_board_runs_on_until_stop(running, header):
    with disk_full():
        for turn in range(500):  # The journal's log has room of its own for a while.
            status, answer = running.request("POST", "/api/commands", {"type": "clocks", "on": turn % 2 == 0})
            if status != 200:
                break
        assert (status, answer["error"]["code"], header.on) == (503, "disk_full", True)
        running.board("stop")
        assert not header.on
    assert running.play(RESULT)["ball_on"] == RESULT["spot"]


@pytest.mark.parametrize("trouble", [data_gone, disk_stalled, disk_full])
def test_the_relay_process_is_killed_during(running, header, note, plays_on, trouble):
    table, relay = running.processes
    with trouble():
        struck = time.monotonic()
        relay.kill()
        note("pin off", header.wait(on=False) - struck)
        running.wait_until_ready()
    plays_on()
    assert running.process == table

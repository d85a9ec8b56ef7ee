"""Faults in the real processes, seen at the pin. How fast the board stops is for the benchmark."""

import contextlib
import resource
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from buzzboard.relay.settings import BoardSettings
from tests.rig.games import KICKOFF, NEW_GAME, SCRIMMAGE, run
from tests.rig.pins import AWAY, HEARTBEAT, HOME, STOP
from tests.rig.tools import cli, until

SIGNALS = pytest.mark.parametrize(
    "number", [signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP], ids=lambda number: number.name
)


def plays_on(table, pins):
    """The held switch has restarted nothing, and a new press works."""
    until(lambda: table.state["board"]["ready"] and table.state["board"]["pressed"] and not table.state["board"]["on"])
    assert (pins.levels().count(True), table.play(run(25))["ball_on"]) == (1, 25)
    pins.release(table, HOME)
    pins.tap(table, HOME)
    assert (pins.levels().count(True), pins.on) == (2, False)


@SIGNALS
def test_the_table_dies_or_freezes_in_mid_run(running, pins, number):
    relay = running.relay()
    running.process.send_signal(number)
    stopped = pins.wait(on=False)
    if number == signal.SIGSTOP:
        assert pins.changes(HEARTBEAT)[-1][1] <= stopped
        running.process.send_signal(signal.SIGCONT)
        assert (running.wait_for("board_stopped")["reason"], running.relay()) == ("lease_lapsed", relay)
    else:
        running.process.wait(15)
        until(lambda: not relay.is_running() or relay.status() == psutil.STATUS_ZOMBIE)
        running.start()
    plays_on(running, pins)


@SIGNALS
def test_the_relay_process_dies_or_freezes_in_mid_run(running, pins, number):
    relay = running.relay()
    relay.send_signal(number)
    pins.wait(on=False)
    assert running.wait_for("board_stopped")["reason"] == ("shutdown" if number == signal.SIGTERM else "relay_failed")
    until(lambda: not relay.is_running())
    plays_on(running, pins)


def test_when_both_die_the_heartbeat_ends_and_relay_off_drives_the_pin(running, pins):
    relay = running.relay()
    running.process.send_signal(signal.SIGSTOP)
    relay.kill()
    running.kill()
    assert pins.on
    beats = len(pins.changes(HEARTBEAT))
    assert (cli("relay-off", env=pins.env).returncode, pins.on) == (0, False)
    assert not any(pins.levels(HEARTBEAT)[beats:])


@pytest.mark.parametrize("stop", ["wire", "screen", "result"])
def test_with_the_disk_stalled_the_board_still_stops_and_nothing_is_answered_unsaved(running, pins, stop):
    running.wait_for("board_started")
    with (
        contextlib.closing(sqlite3.connect(running.folder / "journal.sqlite")) as blocker,
        ThreadPoolExecutor() as pool,
    ):
        blocker.execute("BEGIN IMMEDIATE")
        answer = pool.submit(running.play, run(25) if stop == "result" else {"type": "clocks", "on": True})
        if stop == "wire":
            pins.press(running, STOP)
        elif stop == "screen":
            running.board("stop")
        pins.wait(on=False)
        assert (answer.done(), running.state["game"]["revision"]) == (False, 3)
        blocker.rollback()
        assert answer.result()["revision"] == 4
    assert running.wait_for("board_stopped")["reason"] == ("command" if stop == "result" else "stop")


def test_with_the_disk_full_a_command_is_refused_and_play_goes_on_once_there_is_room(running, pins):
    running.wait_for("board_started")
    process = psutil.Process(running.process.pid)
    room = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (16384, room[1]))
    assert running.refused("/api/commands", run(60)) == (503, "store_failed")
    pins.wait(on=False)
    assert running.state["game"]["ball_on"] == 20
    assert [part["name"] for part in running.state["health"]["parts"] if not part["ok"]] == ["journal"]
    process.rlimit(resource.RLIMIT_FSIZE, room)
    plays_on(running, pins)
    assert running.wait_for("board_stopped")["reason"] == "command"


@pytest.mark.process
def test_a_damaged_store_is_kept_aside_and_the_table_says_so(serve, tmp_path):
    table = serve("--manual")
    game = table.play(*SCRIMMAGE)
    table.stop()
    journal = table.folder / "journal.sqlite"
    journal.write_bytes(damaged := b"\0" * 100 + journal.read_bytes()[100:])
    assert "damaged-1" in table.start().output
    assert "damaged-1" in table.state["health"]["parts"][2]["message"]
    assert (table.state["game"], (table.folder / "damaged-1/journal.sqlite").read_bytes()) == (game, damaged)


def test_a_second_serve_on_the_same_data_touches_nothing(running, pins):
    done = cli("serve", "--data", running.folder, "--port", 0, "--mqtt-port", 0, env=pins.env)
    assert (done.returncode, "--data" in done.stderr, pins.levels()) == (1, True, [False, True])


def test_a_release_whose_edge_is_lost_stops_the_board(running, pins):
    pins.set(HOME, closed=False, edge=False)
    assert running.wait_for("board_stopped")["reason"] == "switch"


@pytest.mark.parametrize("active_high", [True, False])
def test_no_on_level_at_start_or_stop_even_with_a_switch_held(serve, pins, active_high):
    pins.set(HOME, closed=True)
    table = serve(env=pins.env, config=f"[board]\nactive_high = {str(active_high).lower()}")
    table.to_kickoff()
    assert set(pins.levels()) == {not active_high}
    table.board("start")
    table.stop()
    assert (pins.levels().count(active_high), pins.on) == (1, not active_high)
    (warning,) = BoardSettings(active_high=False).warnings()
    assert (warning in table.output) == (not active_high)


def test_locked_and_per_coach_switches(serve, pins):
    table = serve(env=pins.env, config='[board]\nlock_during_setup = true\nswitches = "per_coach"')
    table.to_scrimmage()
    pins.tap(table, HOME)
    assert table.refused("/api/board", {"action": "start"}) == (409, "locked")
    table.play({"type": "call", "play": "handoff"})
    pins.tap(table, HOME)
    assert pins.levels() == [False]
    pins.tap(table, AWAY)
    assert pins.levels() == [False, True, False]


def test_the_system_clock_jumps_an_hour_in_a_run(serve, pins, tmp_path):
    library = next(Path("/usr/lib").glob("**/faketime/libfaketimeMT.so.1"), None) or pytest.skip("needs faketime")
    (offset := tmp_path / "offset").write_text("+0")
    fake = {"LD_PRELOAD": str(library), "FAKETIME_TIMESTAMP_FILE": str(offset), "FAKETIME_CACHE_DURATION": "1"}
    # With its "monotonic fix", faketime makes threads that wait for Python's lock spin, which can stall the table.
    table = serve(env=pins.env | fake | {"FAKETIME_DONT_FAKE_MONOTONIC": "1", "FAKETIME_FORCE_MONOTONIC_FIX": "0"})
    table.play(NEW_GAME | {"rules": {"football": {"board": {"kickoff": 2.5}}}}, *KICKOFF[1:])
    table.board("start")
    first = table.wait_for("board_started")["time"]
    offset.write_text("-3600")
    started, stop = pins.wait(on=True), table.wait_for("board_stopped")
    assert (stop["time"] < first, stop["reason"]) == (True, "time_up")
    assert pins.wait(on=False) - started == pytest.approx(2.5, abs=0.25)

"""The relay's pin is driven off whatever else has failed, and until that is confirmed nobody is told that it is."""

import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.rig.games import NEW_GAME, UNDO, run
from tests.rig.intervals import shorter
from tests.rig.pins import HEARTBEAT, HOME
from tests.rig.tools import cli, delete, move_away, until


@pytest.mark.parametrize("lose", [delete, move_away])
def test_the_data_folder_goes_and_then_the_relay_process(serve, pins, tmp_path, lose):
    (folder := tmp_path / "stick").mkdir()
    table = serve(env=pins.env, folder=folder, cwd=folder)
    table.board("run", seconds=30)
    lose(folder)
    table.relay().kill()
    assert (table.board("stop")["on"], pins.on) == (False, False)
    until(lambda: table.state["board"]["ready"])


@pytest.mark.parametrize("intervals", [shorter(relay_stop_s=0.3)], ids=[""])
def test_while_off_is_unconfirmed_everything_says_that_the_board_may_be_running(running, pins, subscribe):
    heard = subscribe(running.mqtt_port)
    with pins.out_of_reach():
        running.relay().kill()
        status, answer = running.request("POST", "/api/board", {"action": "stop"})
        assert (status, "MAY BE RUNNING" in answer["error"]["message"], pins.on) == (503, True, True)
        assert {"on": True, "unconfirmed": True, "ready": False}.items() <= running.state["board"].items()
        until(lambda: "out of reach" in running.state["health"]["parts"][0].get("detail", ""))
        assert "MAY BE RUNNING" in running.state["health"]["parts"][0]["message"]
        heard.wait("board", on=True, unconfirmed=True)
        heard.wait("events", type="board_unconfirmed")
        assert running.events("board_stopped") == []
    assert (running.wait_for("board_stopped")["reason"], pins.on) == ("relay_failed", False)
    assert {"on": False, "unconfirmed": False}.items() <= running.state["board"].items()
    assert len(running.events("board_unconfirmed")) == 1


@pytest.mark.process
def test_with_no_relay_a_lost_relay_process_raises_no_alarm(serve):
    table = serve("--manual")
    table.board("run", seconds=30)
    table.relay().kill()
    assert table.wait_for("board_stopped")["reason"] == "relay_failed"
    assert table.events("board_unconfirmed") == []


@pytest.mark.parametrize("blow", [signal.SIGSTOP, signal.SIGKILL], ids=lambda number: number.name)
@pytest.mark.parametrize("way_out", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda number: number.name)
def test_the_table_does_not_leave_before_the_pin_is_off(running, pins, blow, way_out):
    running.relay().send_signal(blow)
    assert (running.stop(way_out), pins.levels().count(True), pins.on, pins.pull()) == (0, 1, False, "down")


def test_a_killed_table_wakes_its_stopped_relay_process(running, pins):
    (relay := running.relay()).suspend()
    running.kill()
    try:
        assert pins.wait(on=False)
    finally:
        if pins.on:
            relay.kill()


@pytest.mark.parametrize("intervals", [shorter(relay_close_s=0.5)], ids=[""])
def test_a_table_that_cannot_confirm_the_pin_leaves_with_a_warning(running, pins):
    with pins.out_of_reach():
        running.relay().kill()
        assert running.stop() == 1
    assert "MAY BE RUNNING" in running.output.splitlines()[-1]


@pytest.mark.parametrize("flags", [["--data", "/dev/null/data"], ["--rules", "absent.toml"], ["--broker", "nonsense"]])
def test_a_table_that_cannot_start_still_drives_the_pin_off(pins, tmp_path, flags):
    done = cli("serve", "--data", tmp_path, "--port", 0, "--mqtt-port", 0, *flags, env=pins.env)
    assert (done.returncode > 0, set(pins.levels())) == (True, {False})


@pytest.mark.parametrize("result", [run(25), UNDO, NEW_GAME, {"type": "put_away"}], ids=lambda it: it["type"])
def test_a_result_stops_the_board_while_the_journal_is_stuck_on_an_earlier_write(serve, pins, result):
    table = serve(env=pins.env)
    table.to_scrimmage()
    with closing(sqlite3.connect(table.folder / "journal.sqlite")) as blocker, ThreadPoolExecutor() as pool:
        blocker.execute("BEGIN IMMEDIATE")
        pins.press(table, HOME)
        answer = pool.submit(table.play, result)
        pins.wait(on=False)
        assert table.state["health"]["parts"][2]["ok"], "the journal gave up before the board stopped"
        blocker.rollback()
        answer.result()
    assert table.wait_for("board_stopped")["reason"] == "command"


@pytest.mark.parametrize("intervals", [shorter(journal_locked_s=0.3)], ids=[""])
def test_a_table_that_leaves_with_its_journal_stuck_says_what_it_could_not_save(running, pins):
    with closing(sqlite3.connect(running.folder / "journal.sqlite")) as blocker:
        running.wait_for("board_started")
        blocker.execute("BEGIN IMMEDIATE")
        assert (running.stop(), pins.on) == (0, False)
    assert "Board off" in running.output


def test_a_resend_a_refusal_and_an_aside_leave_the_board_running(serve, pins):
    table = serve(env=pins.env)
    table.to_scrimmage()
    table.play(run(22, id="first"))
    table.stop()
    pins.press(table.start(), HOME)
    table.play(run(22, id="first"), {"type": "clocks", "on": True})
    assert table.refused("/api/commands", run(30, if_revision=1)) == (409, "stale_revision")
    assert table.refused("/api/commands", {"type": "extra_point", "good": True})[0] == 409
    assert table.refused("/api/commands", {"type": "reopen", "game_id": "none"}) == (409, "no_such_game")
    assert table.refused("/api/commands", run("far")) == (400, "malformed")
    assert (table.board("hold", holder="nobody")["on"], pins.on) == (True, True)


@pytest.mark.parametrize(("active_high", "pull"), [(True, "down"), (False, "up")])
def test_the_pin_is_left_pulled_to_off(serve, pins, tmp_path, active_high, pull):
    (config := tmp_path / "config.toml").write_text(f"[board]\nactive_high = {str(active_high).lower()}")
    table = serve("--config", config, env=pins.env)
    assert pins.pull() == pull, "in case the process is killed"
    table.stop()
    assert (pins.pull(), pins.pull(HEARTBEAT)) == (pull, "down")
    (pins.folder / "pull-17").unlink()
    assert (cli("relay-off", "--config", config, env=pins.env).returncode, pins.pull()) == (0, pull)


def test_relay_off_needs_only_the_relays_own_settings(pins, tmp_path):
    (config := tmp_path / "config.toml").write_text('prot = 80\n[board]\nrelay_pin = 16\nswitch_mode = "togle"')
    assert (cli("relay-off", "--config", config, env=pins.env).returncode, set(pins.levels(16))) == (0, {False})
    config.write_text("[board]\nactive_hihg = false")
    done = cli("relay-off", "--config", config, env=pins.env)
    assert (done.returncode, "active_high" in done.stderr, pins.levels()) == (2, True, []), "a guess could turn it on"

"""A real table, and the real firmware as its relay, seen at the Pico's pin. How fast it stops is for the benchmark."""

import signal
import tarfile

import pytest

from buzzboard.relay.outputs.pico import GONE
from tests.rig.games import run
from tests.rig.intervals import shorter
from tests.rig.pico_relay import Cable, PicoPins, relay_pico, wait_until_ready
from tests.rig.pins import AWAY, HOME, STOP, TIMED
from tests.rig.tools import ROOT, cli, until


@pytest.fixture
def pins(pico):
    return PicoPins(pico)


@pytest.fixture
def cable(pico, closing):
    return closing(Cable(pico))


@pytest.fixture
def running(serve, cable, pins, intervals):
    table = wait_until_ready(serve("--relay", cable.port, config="[board]\nrun_cap_seconds = 120", intervals=intervals))
    table.to_scrimmage()
    pins.press(table, HOME)
    pins.wait(on=True)
    table.wait_for("board_started")
    return table


def relay_health(table):
    return table.state["health"]["parts"][0]


def plays_on(table, pins):
    """The held switch has restarted nothing, and a new press works."""
    starts = pins.starts
    until(lambda: (board := table.state["board"])["ready"] and board["pressed"] and not board["on"])
    wait_until_ready(table)
    assert (pins.starts, pins.on) == (starts, False)
    pins.release(table, HOME)
    pins.press(table, HOME)
    until(lambda: pins.on and table.state["board"]["on"])
    assert pins.starts == starts + 1


def last_ending(table):
    return until(lambda: (events := table.events("board_started", "board_stopped")) and events[-1].get("reason"))


def test_a_pico_with_no_scale_plays_a_game(serve, pico, pins):
    pico.set(fault="unplugged")
    table = wait_until_ready(serve(config=f'relay = "{pico.port}"\n[board]\nrun_cap_seconds = 2'))
    assert (table.state["board"]["mode"], relay_health(table)["ok"], table.state["scale"]["state"]) == (
        "pico",
        True,
        "none",
    )
    table.board("run", seconds=0.05)
    assert table.wait_for("board_stopped")["reason"] == "time_up"

    table.to_kickoff()
    pins.tap(table, TIMED)
    assert table.state["board"]["run"] == "kickoff"
    pins.press(table, STOP)
    paused, due = table.wait_for("board_stopped", 2), table.state["board"]["due"]
    assert (paused["reason"], pins.on) == ("stop", False)
    assert due["left_ms"] == pytest.approx(due["total_ms"] - paused["elapsed_ms"], abs=1)
    assert table.refused("/api/board", {"action": "start"}) == (409, "stop_held")
    pins.release(table, STOP)

    table.to_scrimmage()
    pins.press(table, AWAY)
    assert table.wait_for("board_stopped", 3)["reason"] == "cap"
    table.board("press", holder="a phone, *which* then sleeps")
    assert table.wait_for("board_stopped", 4)["reason"] == "page_quiet"
    table.board("press", holder="b")
    table.play(run(25))
    assert table.wait_for("board_stopped", 5)["reason"] == "command"
    assert [event["by"] for event in table.events("board_started")][:3] == ["screen_button", "timed", "away"]
    assert (table.stop(), pins.starts, pins.on) == (0, 5, False)


def test_the_host_sleeps_is_stopped_and_is_killed_in_mid_run(running, pins):
    running.process.send_signal(signal.SIGSTOP)
    pins.wait(on=False)
    running.process.send_signal(signal.SIGCONT)
    assert last_ending(running) == "lease_lapsed"
    plays_on(running, pins)
    assert (running.stop(), pins.on) == (0, False)
    plays_on(running.start(), pins)
    running.kill()
    pins.wait(on=False)


@pytest.mark.parametrize("intervals", [shorter(relay_stop_s=0.5)], ids=[""])
def test_a_pulled_cable_leaves_the_warning_up_until_the_pico_is_heard_again(running, cable, pins):
    cable.pull()
    running.wait_for("board_unconfirmed")
    pins.wait(on=False)
    assert running.refused("/api/board", {"action": "stop"}) == (503, "relay_down")
    assert (running.state["board"]["on"], running.state["board"]["unconfirmed"]) == (True, True)
    assert "MAY BE RUNNING" in relay_health(running)["message"]
    cable.plug()
    assert last_ending(running) == "relay_failed"
    assert "Pico" in running.state["board"]["interrupted"]
    plays_on(running, pins)

    running.board("stop")
    cable.pull()  # With the board off, the warning ends by itself.
    running.wait_for("board_unconfirmed", 2)
    until(lambda: not running.state["board"]["on"])
    assert (relay_health(running)["ok"], running.stop()) == (False, 0)


def test_a_hang_a_power_cut_and_a_bad_line_each_end_the_run_and_no_more(running, pico, cable, pins):
    pico.set(fault="hang")
    until(lambda: pico.resets)
    assert last_ending(running) == "relay_failed"
    plays_on(running, pins)

    pico.power_off()
    until(lambda: running.state["board"]["unconfirmed"])
    pico.power_on()
    plays_on(running, pins)

    for direction in ("to_pico", "to_host"):
        cable.garble_the_next(direction)
        pins.wait(on=False)
        assert last_ending(running) == "relay_failed"
        plays_on(running, pins)

    cable.garble_the_next("to_pico", b"stop")
    running.board("stop")
    assert not pins.on


def test_a_start_that_waits_in_the_cable_starts_nothing(serve, cable, pins):
    table, held = wait_until_ready(serve("--relay", cable.port)), []
    cable.to_pico = cable.to_host = lambda line: line * 2
    table.board("run", seconds=0.01)
    assert table.wait_for("board_stopped")["reason"] == "time_up"

    cable.to_pico = lambda line: held.append(line) or b""
    assert table.refused("/api/board", {"action": "run", "seconds": 20}) == (503, "relay_down")
    cable.to_pico = bytes
    cable.deliver(b"".join(held))
    wait_until_ready(table)
    assert any(b"practice" in line for line in held)
    assert (pins.starts, len(table.events("board_started"))) == (1, 1)


def test_one_pico_under_two_names_is_relay_and_scale_once_it_is_plugged_in(serve, pico, cable, pins, tmp_path):
    cable.pull()
    (other_name := tmp_path / "by-id").symlink_to(cable.port)
    table = serve("--relay", other_name, "--scale", cable.port)
    assert (relay_health(table)["ok"], table.state["board"]["on"]) == (False, False)
    assert relay_health(table)["message"] == GONE
    cable.plug()
    wait_until_ready(table)
    until(lambda: table.state["scale"]["state"] == "ready")
    table.board("run", seconds=30)
    pico.set(grams=3.2)
    assert (table.wait_for("figure_weighed")["grams"], pins.on) == ("3.20", True)
    table.board("stop")
    table.post("/api/scale", {"action": "zero"})
    until(lambda: abs(float(table.state["scale"]["grams"])) < 0.01)


def test_the_first_firmware_is_still_a_scale_and_is_told_to_be_flashed(serve, tmp_path, closing):
    with tarfile.open(ROOT / "tests/data/firmware-bb1.tar.xz") as released:
        for member in filter(tarfile.TarInfo.isfile, released):
            (tmp_path / member.name.removeprefix("firmware/")).write_bytes(released.extractfile(member).read())
    pico = closing(relay_pico(tmp_path / "pico", firmware=tmp_path)).power_on()
    table = serve("--relay", pico.port, "--scale", pico.port)
    until(lambda: "only a scale" in relay_health(table)["message"] and table.state["scale"]["state"] == "ready")
    assert ("Install the firmware" in relay_health(table)["message"], table.state["board"]["on"]) == (True, False)
    pico.set(grams=3.2)
    assert table.wait_for("figure_weighed")["grams"] == "3.20"


@pytest.mark.process
def test_a_balance_named_as_the_relay_is_sent_nothing(serve, line):
    line.show(3.3)
    table = serve("--relay", line.path, intervals=shorter(pico_first_line_s=0.5))
    assert (relay_health(table)["ok"], str(line.path) in relay_health(table)["message"]) == (False, True)
    assert (table.stop(), line.heard) == (0, b"")


@pytest.mark.parametrize(
    ("flags", "named"),
    [(["--manual"], ["--relay", "--manual"]), (["--scale", "COM3", "--scale-format", "and"], ["'buzzboard'"])],
)
def test_flags_that_cannot_go_with_a_pico(flags, named, tmp_path):
    done = cli("serve", "--relay", "COM3", "--data", tmp_path, *flags)
    assert (done.returncode, all(name in done.stderr for name in named)) == (2, True), done.stderr

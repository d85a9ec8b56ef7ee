"""The real process, through its pins, a pty, its broker and a browser."""

import re
import socket
import time

import pytest
from playwright.sync_api import expect

from buzzboard.relay.settings import BoardSettings
from buzzboard.settings.layers import load_settings
from buzzboard.table import build_table
from tests.rig.games import run
from tests.rig.intervals import SHORT
from tests.rig.pins import AWAY, HOME
from tests.rig.ports import free_port
from tests.rig.tools import cli, until


def test_from_a_switch_and_a_scale_to_the_scoreboard(serve, pins, line, mosquitto, subscribe, screens):
    line.show(0)
    table = serve("--scale", line.path, "--scale-format", "and", "--broker", mosquitto.url, env=pins.env)
    listeners, scoreboard = [subscribe(table.mqtt_port), subscribe(mosquitto.port)], screens.open(table, "/scoreboard")

    for count, grams in enumerate((3.30, 3.31), 1):
        until(lambda: table.state["scale"]["state"] == "ready")
        line.show(grams)
        table.wait_for("figure_weighed", count)
        line.show(0)
    assert [(e["grams"], e["verdict"]) for e in table.events("figure_weighed")] == [("3.30", "pass"), ("3.31", "fail")]

    table.to_kickoff()
    pins.tap(table, AWAY)
    started, stopped = pins.wait(on=True), pins.wait(on=False)
    # How exact it is belongs to the benchmark. This tells 4 s from the length of the tap.
    assert stopped - started == pytest.approx(4, abs=0.25)
    pins.tap(table, HOME)
    assert table.wait_for("board_stopped", 2)["run"] == "open"

    table.play({"type": "kickoff", "result": "return", "spot": 40}, run(100))
    expect(scoreboard.locator("#home-score")).to_have_text("6")
    expect(scoreboard.locator(".banner")).to_contain_text("Touchdown")
    for heard in listeners:
        assert heard.wait("events", type="touchdown")["team"] == "home"
        assert heard.wait("events", type="figure_weighed", verdict="fail")["grams"] == "3.31"
    assert (table.stop(), pins.on) == (0, False)


def test_without_gpio_it_says_what_to_do(tmp_path):
    done = cli("serve", "--data", tmp_path, "--port", 0, "--mqtt-port", 0, env={"GPIOZERO_PIN_FACTORY": "absent"})
    assert done.returncode == 1
    assert all(words in done.stderr for words in ("absent", "--simulate", "--manual", "lgpio"))


def test_manual_mode_touches_no_pin_and_still_times_the_run(serve, pins):
    table = serve("--manual", env=pins.env)
    table.board("run", seconds=0.1)
    assert (table.wait_for("board_stopped")["reason"], pins.changes()) == ("time_up", [])


async def test_a_default_port_gives_way_and_says_so(tmp_path, monkeypatch):
    settings, said = load_settings(None, {"mode": "manual", "data": tmp_path, "mqtt_port": 0}), []
    with socket.create_server(("127.0.0.1", usual := free_port())):
        monkeypatch.setattr("buzzboard.program.DEFAULT_HTTP_PORT", usual)
        async with build_table(settings, time.monotonic, SHORT, said.append) as program:
            assert re.findall(r"\d+", " ".join(said)) == [str(usual), str(program.site.port)]


def test_a_chosen_port_does_not_and_the_start_that_fails_has_given_its_warnings(tmp_path):
    (config := tmp_path / "config.toml").write_text("[board]\nactive_high = false")
    with socket.create_server(("127.0.0.1", port := free_port())):
        done = cli("serve", "--simulate", "--data", tmp_path, "--port", port, "--config", config)
    assert (done.returncode, str(port) in done.stderr, "--port" in done.stderr) == (1, True, True)
    assert BoardSettings(active_high=False).warnings()[0] in done.stdout

"""A table's main job, its faults, and its ends."""

import contextlib
import socket

import pytest

from tests.rig.crowd import connection, knock
from tests.rig.games import KICKOFF, NEW_GAME, run
from tests.rig.pico_relay import PicoPins, relay_pico, wait_until_ready
from tests.rig.pins import HOME
from tests.rig.serial_line import SerialLine
from tests.rig.tools import until
from tests.windows.wine import ConsoleEvent, WindowsServer, relay_processes


def scale_is(table, state):
    with contextlib.suppress(AssertionError):
        return until(lambda: table.state["scale"]["state"] == state, timeout=30)
    pytest.fail(f"The scale is not {state}: {table.state['scale']}, {table.state['health']}")


def test_a_kickoff_and_a_weighing_are_heard_and_outlast_a_kill(serve, subscribe):
    table = serve("--simulate", token=None)
    heard, token = subscribe(table.mqtt_port), table.token
    scale_is(table, "ready")
    table.post("/api/scale", {"action": "place", "grams": 3.31})
    assert heard.wait("events", type="figure_weighed")["grams"] == "3.31"

    table.play(NEW_GAME | {"home": {"name": "Žižkov 東"}}, KICKOFF[1])
    until(lambda: table.state["board"]["due"])
    table.board("start")
    stopped = heard.wait("events", type="board_stopped")
    # How exact it is belongs to a benchmark. This tells a timed run from a lease that lapsed.
    assert (stopped["reason"], stopped["elapsed_ms"]) == ("time_up", pytest.approx(4000, abs=250))
    game = table.play({"type": "kickoff", "result": "return", "spot": 40}, run(100))
    events = table.events()

    table.kill()
    until(lambda: not relay_processes())
    table.start()
    assert (table.state["game"], table.events(), table.token) == (game, events, token)
    assert subscribe(table.mqtt_port).wait("game")["home"]["name"] == "Žižkov 東"
    assert table.get("/console").startswith(b"<!doctype html>")
    assert table.request("GET", "/pages/shared/taps.js")[0] == 200


def test_a_relay_process_that_is_killed_or_frozen_is_replaced(serve):
    table = serve("--simulate")
    for count, fault in enumerate(("kill", "suspend"), 1):
        table.board("run", seconds=20)
        (relay,) = relay_processes()
        getattr(relay, fault)()
        assert table.wait_for("board_stopped", count)["reason"] != "time_up"
        until(lambda: not table.state["board"]["on"] and table.state["health"]["parts"][0]["ok"], timeout=60)
        until(lambda relay=relay: relay not in relay_processes())


@pytest.mark.parametrize("event", ConsoleEvent, ids=lambda event: event.name)
def test_it_stops_cleanly_in_mid_run(serve, event):
    table = serve("--manual")
    table.board("run", seconds=25)
    assert table.stop_by(event) == 0
    assert (relay_processes(), [path.name for path in table.folder.glob("journal*")]) == ([], ["journal.sqlite"])
    assert table.start().wait_for("board_stopped")["reason"] == "shutdown"


def test_the_demo_clears_its_folder_away(wine, closing, tmp_path):
    demo = closing(WindowsServer(wine, tmp_path, "--pace", 0.01, verb="demo")).start()
    demo.wait_for("game_started")
    assert len(list(wine.prefix.glob("drive_c/**/buzzboard-demo-*"))) == 1
    assert (demo.stop_by(ConsoleEvent.CTRL_C), list(wine.prefix.glob("drive_c/**/buzzboard-demo-*"))) == (0, [])


def test_a_balance_on_a_com_port_that_is_plugged_in_late(wine, serve, closing):
    table = serve("--manual", "--scale", "COM12", "--scale-format", "and")
    until(lambda: "is not there" in table.state["scale"]["message"])
    line = closing(SerialLine(wine.com_port(12)))
    line.show(0)
    scale_is(table, "ready")
    line.show(3.25)
    assert table.wait_for("figure_weighed")["grams"] == "3.25"
    table.post("/api/scale", {"action": "zero"})
    until(lambda: b"Z\r\n" in line.heard)


def test_a_second_start_finds_the_table_of_the_first(wine, serve):
    table = serve("--host", "127.0.0.1", verb="start", token=None)
    status, printed = wine.cli("start", "--data", table.folder)
    assert (status, f"running already, at {table.url}/start#token={table.token}" in printed) == (0, True), printed


def test_a_crowd_beyond_what_select_takes_is_turned_away(serve):
    table = serve("--manual")
    with contextlib.ExitStack() as crowd:
        statuses = []
        for _ in range(300):
            viewer, status = knock(table.port)
            statuses.append(status)
            for opened in (viewer, connection(table.port), connection(table.mqtt_port)):
                crowd.enter_context(opened)
        assert (statuses.count(101), statuses[-1]) == (256, 503)
        assert table.play(*KICKOFF)["phase"] == "kickoff"


@pytest.mark.parametrize(("theirs", "ours"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
def test_a_port_is_taken_though_another_program_has_it_at_another_address(wine, theirs, ours):
    scene = f"""
import socket
from buzzboard.system.sockets import listen
with socket.create_server(("{theirs}", 5000)), listen("{ours}", None, 5000, "--port") as listener:
    print(listener.getsockname()[1], end="")
"""
    assert wine.run("-c", scene) == (0, "5001")


def test_what_cannot_be_had_is_said_plainly(wine, tmp_path):
    def refusal(*flags):
        status, printed = wine.cli("serve", "--data", tmp_path, *flags)
        assert (status, "Traceback" in printed) == (1, False), printed
        return printed

    assert "--manual" in refusal()
    assert "always the built-in one" in refusal("--manual", "--mqtt-engine", "mosquitto")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is taken" in refusal("--manual", "--port", taken.getsockname()[1])


def test_the_clock_is_fine_and_the_same_in_a_child(wine):
    scene = """
import asyncio, sys, time
from buzzboard.system.event_loop import run_async
CHILD = "import time, buzzboard.system.native as native; native.use_precise_clock(); print(time.monotonic())"
async def compare():
    before = time.monotonic()
    child = await asyncio.create_subprocess_exec(sys.executable, "-c", CHILD, stdout=asyncio.subprocess.PIPE)
    assert before < float((await child.communicate())[0]) < time.monotonic()
    assert len({time.monotonic() for _ in range(1000)}) > 100
run_async(compare())
"""
    assert wine.run("-c", scene) == (0, "")


def test_a_pico_on_a_com_port_is_the_relay_and_the_scale_and_a_closed_window_stops_it(wine, serve, closing, tmp_path):
    pico = closing(relay_pico(tmp_path / "pico")).power_on()
    pins = PicoPins(pico)
    wine.com_port(13).symlink_to(pico.port)
    table = wait_until_ready(serve("--relay", "COM13", "--scale", "COM13", config="[board]\nrun_cap_seconds = 120"))
    scale_is(table, "ready")
    table.to_scrimmage()
    pins.press(table, HOME)
    pins.wait(on=True)
    assert (table.stop_by(ConsoleEvent.CLOSE), pins.on) == (0, False)

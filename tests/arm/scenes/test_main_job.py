"""A kickoff, a weighing, the feed and a restart."""

import subprocess
import time
from pathlib import Path

import psutil
import pytest

from tests.arm.build import EMULATOR, VERSION
from tests.rig.games import SCRIMMAGE, run
from tests.rig.mqtt import ENGINES, engine_flags
from tests.rig.pins import AWAY
from tests.rig.tools import until


def test_it_is_the_wheel_on_arm(python, tmp_path):
    code = "import platform as p, buzzboard; print(p.machine(), p.python_version(), buzzboard.__file__, sep='\\n')"
    machine, version, package = subprocess.check_output([python, "-c", code], cwd=tmp_path, text=True).splitlines()
    assert (machine, version.rpartition(".")[0]) == ("aarch64", VERSION)
    assert Path(package).is_relative_to(Path(python).parents[1])


def test_a_switch_starts_a_four_second_kickoff(serve, pins, note):
    table = serve(env=pins.env)
    for process in (psutil.Process(table.process.pid), table.relay()):
        assert process.cmdline()[0] == EMULATOR
    table.to_kickoff()
    pressed = pins.set(AWAY, closed=True)
    started = pins.wait(on=True)
    pins.set(AWAY, closed=False)
    lasted = pins.wait(on=False) - started
    note("from the press to the pin", started - pressed)
    note("the kickoff at the pin", lasted)
    assert table.wait_for("board_stopped")["reason"] == "time_up"
    assert (pins.levels().count(True), lasted) == (1, pytest.approx(4, abs=0.05))


def test_figures_are_weighed_on_a_serial_balance(serve, line, note):
    table = serve("--manual", "--scale", line.path, "--scale-format", "and")
    for count, (grams, verdict) in enumerate((("3.30", "pass"), ("3.31", "fail")), 1):
        line.show(0)
        until(lambda: table.state["scale"]["state"] == "ready")
        line.show(float(grams))
        placed = time.monotonic()
        weighed = table.wait_for("figure_weighed", count)
        note(f"from {grams} g on the pan to its verdict", time.monotonic() - placed)
        assert (weighed["grams"], weighed["verdict"]) == (grams, verdict)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_subscriber_hears_every_event_in_order(serve, subscribe, note, engine):
    table = serve("--manual", *engine_flags(engine))
    heard = subscribe(table.mqtt_port)
    table.play(*SCRIMMAGE)
    delays = []
    for spot in range(30, 80, 10):
        sent = time.monotonic()
        table.play(run(spot))
        heard.wait("game", ball_on=spot)
        delays.append(time.monotonic() - sent)
    note(f"from a command to the subscriber, at worst of {len(delays)}", max(delays))
    events = table.events()
    heard.wait("events", seq=events[-1]["seq"])
    assert [(it["seq"], it["type"]) for it in heard.values("events")] == [(it["seq"], it["type"]) for it in events]


def test_the_game_outlasts_a_stop_and_a_kill(serve, subscribe):
    table = serve("--manual")
    game = table.play(*SCRIMMAGE, run(35))
    events = table.events()
    assert table.stop() == 0
    assert (table.start().state["game"], table.events()) == (game, events)

    game = table.play(run(100))
    events = table.events()
    table.kill()
    assert (table.start().state["game"], table.events()) == (game, events)
    assert subscribe(table.mqtt_port).wait("game")["home"]["score"] == 6

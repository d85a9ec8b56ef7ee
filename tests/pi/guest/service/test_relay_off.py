"""How the relay's line is left once nothing runs, and that `relay-off` needs nothing but the pin."""

import time

import pytest

from tests.pi.guest.header import CHIP
from tests.pi.guest.lost_data import data_gone, data_on_a_pulled_stick
from tests.pi.guest.system import DATA, as_owner, eventually, run, systemctl, unit_says
from tests.rig.pins import RELAY

LOSSES = pytest.mark.parametrize("loss", [data_gone, data_on_a_pulled_stick])


def leave_the_pin_on(header):
    """As a program that crashed would."""
    claim = f"import lgpio, os; lgpio.gpio_claim_output(lgpio.gpiochip_open({CHIP}), {RELAY}, 1); os._exit(0)"
    run("python3", "-c", claim, cwd="/run")
    assert header.on


def test_a_clean_stop_leaves_the_line_pulled_down_without_the_help_of_relay_off(table, header):
    header.pull(RELAY, "up")
    process = table.process
    process.terminate()
    eventually(lambda: not process.is_running())
    assert (header.pulled(RELAY), header.starts) == ("down", 0)
    assert unit_says("ExecMainStatus") == "0"


@pytest.mark.parametrize(("active_high", "on_level", "off_level"), [("false", "down", "up"), ("true", "up", "down")])
def test_a_stop_and_relay_off_leave_the_line_pulled_to_off(serve, header, active_high, on_level, off_level):
    serve(board=f"active_high = {active_high}")
    for way_out in (lambda: systemctl("stop"), lambda: as_owner("buzzboard", "relay-off")):
        header.pull(RELAY, on_level)
        way_out()
        assert (header.pulled(RELAY), header.on) == (off_level, off_level == "up")


@LOSSES
def test_the_unit_drives_the_pin_off_when_both_are_killed_with(running, header, note, loss):
    table, relay = running.processes
    with loss():
        struck = time.monotonic()
        relay.suspend()
        table.kill()
        relay.kill()
        systemctl("stop")  # It waits for relay-off, and lets no new table start that would hide its failure.
        assert not header.on
        note("pin off", header.wait(on=False) - struck)


@LOSSES
def test_the_launcher_drives_the_pin_off_with(table, header, loss):
    systemctl("stop")
    leave_the_pin_on(header)
    with loss():
        as_owner("buzzboard", "relay-off")
    assert not header.on


def test_a_start_makes_a_new_data_folder_if_it_is_gone(table):
    systemctl("stop")
    with data_gone():
        systemctl("start")
        games = table.ask("/api/games")["games"]
        systemctl("stop")
        assert (games, DATA.owner(), DATA.stat().st_mode & 0o777) == ([], "buzzboard", 0o700)

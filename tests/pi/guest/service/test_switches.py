"""STOP, and switches that stick, spike and bounce. The edges reach lgpio as interrupts."""

import time

import pytest

from tests.pi.guest.header import SETTLE_S
from tests.rig.pins import AWAY, HOME, STOP, TIMED

CAP_S = 10
TRIES = 30
"""Emulation can stretch a spike or a bounce into an honest press. Such a try does not count."""


def test_the_wired_stop(running, header, note, plays_on):
    pressed = header.tap(STOP)
    note("pin off", header.wait(on=False) - pressed)
    assert running.wait_for("board_stopped")["reason"] == "stop"
    plays_on()


def test_the_stop_on_screen(running, header, note, plays_on):
    asked = time.monotonic()
    assert running.board("stop")["on"] is False
    assert not header.on
    note("pin off", header.wait(on=False) - asked)
    plays_on()


def test_a_release(running, header, note, plays_on):
    released = header.release(HOME)
    note("pin off", header.wait(on=False) - released)
    assert running.wait_for("board_stopped")["reason"] == "switch"
    plays_on()


def test_a_phone_drops_out_while_it_holds_the_switch(table, header, note, plays_on):
    table.to_scrimmage()
    table.board("press", holder="phone")
    started = header.wait(on=True)
    note("pin off", header.wait(on=False) - started)
    assert table.wait_for("board_stopped")["reason"] == "page_quiet"
    plays_on()


@pytest.mark.parametrize("pin", [HOME, AWAY, TIMED], ids=["home", "away", "timed"])
def test_a_spike_starts_nothing(table, header, pin):
    counted = 0
    for _ in range(TRIES):
        table.to_kickoff()
        starts = header.starts
        closed, opened = header.shake(pin, ("down", 0.002), ("up", SETTLE_S))
        if opened - closed < 0.0045:
            assert header.starts == starts
            if (counted := counted + 1) == 3:
                return
    pytest.fail("the host is too busy to make a spike")


def release_with_a_bounce(header, pin):
    """As a worn switch does: 8 ms open, then 8 to 13 ms closed. Gives whether it came out so."""
    opened, closed, done = header.shake(pin, ("up", 0.007), ("down", 0.009), ("up", SETTLE_S))
    return closed - opened < 0.011 and done - closed < 0.013


def test_a_bounce_on_release_does_not_run_the_kickoff_that_became_due(table, header):
    for _ in range(TRIES):
        table.to_scrimmage()
        header.press(HOME)
        header.wait(on=True)
        table.to_kickoff()
        header.wait(on=False)
        time.sleep(SETTLE_S)
        starts = header.starts
        if release_with_a_bounce(header, HOME):
            assert header.starts == starts
            return
    pytest.fail("the host is too busy to make a bounce")


class TestInToggleMode:
    @pytest.fixture
    def table(self, serve):
        return serve(board='switch_mode = "toggle"', cap_s=CAP_S)

    def test_a_bounce_on_releasing_the_off_press_starts_nothing(self, table, header):
        for _ in range(TRIES):
            table.to_scrimmage()
            header.tap(HOME)
            header.wait(on=True)
            header.press(HOME)
            header.wait(on=False)
            time.sleep(SETTLE_S)
            starts = header.starts
            if release_with_a_bounce(header, HOME):
                assert header.starts == starts
                return
        pytest.fail("the host is too busy to make a bounce")

    def test_a_stuck_switch_meets_the_cap(self, running, header, note):
        started, stopped = header.wait(on=True), header.wait(on=False)
        note(f"a run capped at {CAP_S} s", stopped - started)
        assert running.wait_for("board_stopped")["reason"] == "cap"
        time.sleep(SETTLE_S)
        assert (header.starts, stopped - started) == (1, pytest.approx(CAP_S, abs=0.25))

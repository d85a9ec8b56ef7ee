"""The coaches are told of a run that a fault cut short."""

import re
import signal

import pytest

from tests.rig.games import TOUCHBACK

LONG_KICKOFF = {"football": {"board": {"kickoff": 30}}}


@pytest.fixture
def kicking(serve, pins):
    table = serve(env=pins.env)
    table.play(
        {"type": "new_game", "home": {"name": "Bears"}, "away": {"name": "Lions"}, "rules": LONG_KICKOFF},
        {"type": "toss", "winner": "home", "choice": "receive"},
    )
    table.board("start")
    table.wait_for("board_started")
    return table


def test_a_kickoff_whose_table_was_killed(kicking):
    kicking.play({"type": "clocks", "on": True})
    kicking.get("/api/games")  # Behind whatever the table has still to save.
    for _ in range(2):
        kicking.kill()
        board = kicking.start().state["board"]
        assert (board["on"], board["due"]["left_ms"]) == (False, 30_000)
        assert "kickoff" in board["interrupted"]
        assert kicking.wait_for("run_interrupted")["text"] == board["interrupted"]
    assert len(kicking.events("run_interrupted")) == 1
    assert kicking.board("start")["interrupted"] is None


@pytest.mark.parametrize("fault", ["stopped", "frozen", "relay killed"])
def test_a_run_that_was_cut_short_keeps_its_rest_and_says_so_until_the_result(kicking, pins, fault):
    if fault == "stopped":
        kicking.stop()
        kicking.start()
    elif fault == "frozen":
        kicking.process.send_signal(signal.SIGSTOP)
        pins.wait(on=False)
        kicking.process.send_signal(signal.SIGCONT)
    else:
        kicking.relay().kill()
    kicking.wait_for("run_interrupted")
    board = kicking.state["board"]
    assert 0 < board["due"]["left_ms"] < 30_000
    (told_s,) = re.findall(r"\d+\.\d+", board["interrupted"])
    assert float(told_s) == pytest.approx(kicking.wait_for("board_stopped")["elapsed_ms"] / 1000, abs=0.06)
    kicking.play(TOUCHBACK)
    assert kicking.state["board"]["interrupted"] is None
    kicking.kill()
    assert kicking.start().state["board"]["interrupted"] is None


def test_a_run_that_a_coach_stopped_was_not_interrupted(kicking):
    kicking.board("stop")
    kicking.wait_for("board_stopped")
    kicking.kill()
    assert (kicking.start().state["board"]["interrupted"], kicking.events("run_interrupted")) == (None, [])

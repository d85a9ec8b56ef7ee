"""Balances that misbehave, at the far end of a pty."""

import time

import pytest

from buzzboard.base import Unavailable
from buzzboard.scale.formats import FORMATS
from buzzboard.scale.session import ScaleSession
from buzzboard.scale.state import _CUT_SHORT
from buzzboard.scale.weigher import Pan
from tests.rig.intervals import shorter
from tests.rig.tools import until

pytestmark = pytest.mark.slow


@pytest.fixture
def connect(line, closing):
    def connect(name):
        session = closing(ScaleSession(str(line.path), FORMATS[name]))
        assert any(session.scale.connected for _ in session.listen(15))
        return session

    return connect


def placings_until(session, wanted):
    """Everything weighed before the scale has this state, or this advice."""
    weights = []
    for _, weighings in session.listen(8):
        weights += [str(weighing.grams) for weighing in weighings]
        state, advice = session.scale.condition(time.monotonic())
        if state == wanted or advice.startswith(wanted):
            return weights
    raise AssertionError(f"weighed {weights}, and the advice is: {session.advice()}")


def test_a_stream_that_stops_on_the_way_up_is_not_weighed(line, connect):
    session = connect("and")
    session.scale.silent_s = 1
    line.write(b"ST,+00000.00  g\r\n" * 5 + b"US,+00001.10  g\r\nST,+00002.00  g\r\n")
    assert placings_until(session, _CUT_SHORT) == []


def test_a_lone_line_that_lost_a_digit_is_asked_for_again(line, connect):
    session = connect("and")
    line.write(b"ST,+00000.00  g\r\n")
    assert placings_until(session, Pan.READY) == []
    assert not any(readings for readings, _ in session.listen(1))
    line.write(b"ST,+00003.3  g\r\n")
    assert placings_until(session, Pan.DAMAGED) == []
    assert not any(weighings for _, weighings in session.listen(0.5))
    line.write(b"ST,+00003.35  g\r\n")
    assert placings_until(session, Pan.WEIGHED) == ["3.35"]


def test_nothing_is_sent_while_a_zero_is_pending(line, connect):
    session = connect("mt-sics")
    session._port.send(b"Z\r\n")
    until(lambda: b"Z" in line.heard)
    states = {session.scale.condition(time.monotonic())[0] for _ in session.listen(1.2)}
    assert line.heard.endswith(b"Z\r\n")
    assert states - {Pan.WAITING} == {"busy"}
    line.write(b"Z A\r\n")
    assert until(lambda: line.heard.endswith(b"SI\r\n"))


def test_a_refused_zero_is_not_called_done(line, connect):
    line.repeating = b"S S       0.00 g\r\nZ I\r\n"
    with pytest.raises(Unavailable) as refusal:
        connect("mt-sics").zero()
    assert refusal.value.code == "scale_refused"


@pytest.mark.parametrize(
    ("name", "sent", "cause", "shown"),
    [
        ("kern", b"       3.210    \r\n", "no unit", "3.210"),
        ("and", b"\x80\xf8\x00", "baud rate", r"\x00x\x00"),
        ("plain", b"3.21 g;", "never ends", "3.21 g;3.21 g;"),
    ],
)
def test_the_cause_and_the_line_reach_the_page_and_health(serve, line, name, sent, cause, shown):
    line.repeating = sent
    table = serve("--manual", "--scale", line.path, "--scale-format", name, intervals=shorter(scale_silent_s=1.2))
    until(lambda: table.state["scale"]["state"] == "unreadable")
    state = table.state
    (health,) = (part for part in state["health"]["parts"] if part["name"] == "scale")
    assert not health["ok"]
    for message in (state["scale"]["message"], health["message"]):
        assert cause in message
        assert shown in message


def test_a_status_letter_does_not_stop_a_plain_weight(line, connect):
    line.repeating = b"E  +  0.0000  g\r\n"
    session = connect("plain")
    assert placings_until(session, Pan.READY) == []
    line.repeating = b"E  +  3.2100  g\r\n"
    assert placings_until(session, Pan.WEIGHED) == ["3.2100"]

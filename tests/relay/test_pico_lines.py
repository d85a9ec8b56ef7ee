"""The table's side of the Pico's lines, with the time passed in."""

import pytest

from buzzboard.pico.framing import unframe
from buzzboard.relay.outputs._pico_lines import LineLost, PicoLines


def from_pico(sequence, *fields, session="ABCDEF", clock_ms=5000):
    return ["BR1", session, str(sequence), str(clock_ms), *fields]


def lease(lines, now):
    return unframe(lines.write({"do": "lease"}, now).decode().strip())


@pytest.fixture
def lines():
    lines = PicoLines("ours")
    lines.read(from_pico(1, "hello", "ours"), now=100)
    return lines


def test_only_the_answer_to_our_own_hello_begins_a_session():
    lines = PicoLines("ours")
    lines.read(from_pico(1, "hello", "an earlier one"), now=0)
    assert lines.read(from_pico(2, "end"), now=0) is None
    assert lines.write({"do": "lease"}, now=0) == b""


def test_a_line_is_dated_by_the_picos_clock_which_wraps(lines):
    assert lease(lines, now=100.25)[3] == "5250"
    lines.read(from_pico(2, "answer", "1", "", clock_ms=2**30 - 100), now=200)
    assert lease(lines, now=200.25)[3] == "150"


def test_repeats_and_other_sessions_are_passed_over_and_a_gap_is_not(lines):
    assert lines.read(from_pico(2, "refused", "locked"), now=100) == {"press_refused": "locked"}
    assert lines.read(from_pico(2, "refused", "locked"), now=100) is None
    assert lines.read(from_pico(3, "end", session="123456"), now=100) is None
    with pytest.raises(LineLost):
        lines.read(from_pico(4, "end"), now=100)


def test_a_session_outlasts_its_sequence_numbers(lines):
    for count in range(2, 65_540):
        assert lines.read(from_pico(count % 65_536, "answer", "0", ""), now=100)
        sent = lease(lines, now=100)
    assert sent[2] == "2"

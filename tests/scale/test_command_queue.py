import pytest

from buzzboard.scale.formats import FORMATS
from buzzboard.scale.port import CommandQueue

SICS = FORMATS["mt-sics"]


def sent(turns, start, end):
    return [command for tick in range(start * 20, end * 20) if (command := turns.due(tick / 20, mid_line=False))]


def zeroing(name="mt-sics"):
    turns = CommandQueue(FORMATS[name])
    turns.want(FORMATS[name].zero)
    assert turns.due(0, mid_line=False) == FORMATS[name].zero
    return turns


def test_a_zero_waits_for_the_answer_to_a_poll():
    turns = CommandQueue(SICS)
    assert turns.due(0, mid_line=False) == SICS.poll
    turns.want(SICS.zero)
    assert turns.due(0.2, mid_line=False) is None
    turns.hear(SICS.decode("S S       0.00 g"))
    assert turns.due(0.25, mid_line=False) == SICS.zero


@pytest.mark.parametrize("name", ["mt-sics", "kern-kcp"])
@pytest.mark.parametrize("answer", ["Z A", "Z I", "Z +", "ES"])
def test_nothing_follows_a_zero_until_it_is_answered(name, answer):
    turns = zeroing(name)
    turns.want(SICS.zero)
    for line in ("S I", "S D       0.02 g"):
        turns.hear(FORMATS[name].decode(line))
    assert sent(turns, 0, 4) == []
    turns.hear(FORMATS[name].decode(answer))
    assert sent(turns, 4, 5) == [SICS.poll] * 2


def test_a_zero_that_is_never_answered_is_given_up():
    turns = zeroing()
    assert (sent(turns, 0, 10), sent(turns, 10, 11), turns.zeroing) == ([], [SICS.poll] * 2, False)


def test_a_balance_that_does_not_answer_a_zero_is_polled_on():
    assert sent(zeroing("kern"), 0, 1) == [b"w"] * 2

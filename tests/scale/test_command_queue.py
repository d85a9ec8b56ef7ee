import pytest

from buzzboard.scale.formats import FORMATS
from buzzboard.scale.port import CommandQueue

SICS = FORMATS["mt-sics"]


def sent(commands, start, end):
    return [
        command for tick in range(start * 20, end * 20) if (command := commands.next_command(tick / 20, mid_line=False))
    ]


def zeroing(name="mt-sics"):
    commands = CommandQueue(FORMATS[name])
    commands.add(FORMATS[name].zero)
    assert commands.next_command(0, mid_line=False) == FORMATS[name].zero
    return commands


def test_a_zero_waits_for_the_answer_to_a_poll():
    commands = CommandQueue(SICS)
    assert commands.next_command(0, mid_line=False) == SICS.poll
    commands.add(SICS.zero)
    assert commands.next_command(0.2, mid_line=False) is None
    commands.feed(SICS.decode("S S       0.00 g"))
    assert commands.next_command(0.25, mid_line=False) == SICS.zero


@pytest.mark.parametrize("name", ["mt-sics", "kern-kcp"])
@pytest.mark.parametrize("answer", ["Z A", "Z I", "Z +", "ES"])
def test_nothing_follows_a_zero_until_it_is_answered(name, answer):
    commands = zeroing(name)
    commands.add(SICS.zero)
    for line in ("S I", "S D       0.02 g"):
        commands.feed(FORMATS[name].decode(line))
    assert sent(commands, 0, 4) == []
    commands.feed(FORMATS[name].decode(answer))
    assert sent(commands, 4, 5) == [SICS.poll] * 2


def test_a_zero_that_is_never_answered_is_given_up():
    commands = zeroing()
    assert (sent(commands, 0, 10), sent(commands, 10, 11), commands.zeroing) == ([], [SICS.poll] * 2, False)


def test_a_balance_that_does_not_answer_a_zero_is_polled_on():
    assert sent(zeroing("kern"), 0, 1) == [b"w"] * 2

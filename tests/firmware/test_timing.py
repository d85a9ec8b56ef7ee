"""The relay's pin under MicroPython, on a simulated clock by which the firmware's own work takes time."""

import json

import pytest

from tests.rig.pico_parts import run_part

BENCH = """
import json

def tick():
    Clock.us += 1
    return Clock.us

Clock.ticks_us = staticmethod(tick)
edges, presses = [], {}

class Pin(Nothing):
    OUT = None

    def __init__(self, number, *arguments, **more):
        self.number = number

    def value(self, level=None):
        if level is not None:
            edges.append(Clock.us)
            return
        Clock.us += 100
        return int(not any(since <= Clock.us < until for since, until in presses.get(self.number, ())))

class SlowWatchdog:
    tighten = relax = staticmethod(lambda: Clock.sleep_ms(1))

Nothing.Pin = Pin
from board import Grant
from relay import Relay
from relay_pins import RelayPins

STOP, HOME, TIMED = 20, 18, 21
relay = Relay(RelayPins(SlowWatchdog))
board = relay.board

def loop(until_us, leased=True):
    while Clock.us < until_us:
        relay.catch_up()
        if leased:
            board.lease(0)
        relay.step()
        Clock.sleep_ms(9)  # Another task.

def prepare(timed_us=2_000_000, cap_us=30_000_000, toggle=False):
    edges.clear()
    presses.clear()
    board.reset(cap_us, toggle, 0)
    board.grant(Grant(1, "toha", timed_us), timed_us)
    loop(Clock.us + 200_000)

def start():
    relay.catch_up()
    board.lease(0)
    board.start(None)
    relay.drive()

def press(pin, after_us, for_us):
    presses[pin] = [(Clock.us + after_us, Clock.us + after_us + for_us)]
    return Clock.us + after_us

def trial(phase_us):
"""
PHASES = """
print(json.dumps([trial(phase_us) for phase_us in range(0, 10_000, 250)]))
"""


def trials(*lines):
    """What these lines return, when they are tried at 40 points of the firmware's loop."""
    return json.loads(run_part(BENCH + "".join(f"    {line}\n" for line in lines) + PHASES))


@pytest.mark.parametrize("starter", ["start()", "press(TIMED, phase_us, 50_000)"], ids=["a line", "a switch"])
@pytest.mark.parametrize("limit", ["timed_us", "cap_us"])
def test_a_run_is_timed_from_the_rise_of_its_pin(starter, limit):
    lengths = trials(f"prepare({limit}=100_000)", starter, "loop(Clock.us + 200_000)", "return edges[1] - edges[0]")
    assert lengths == pytest.approx([100_000] * 40, abs=10)


def test_a_slow_start_does_not_lengthen_the_lease():
    lapses = trials(
        "prepare()",
        "leased = Clock.us",
        "start()",
        "Clock.us = leased + 450_010",
        "relay.step()",
        "return board.reports[-1].split(',')[1]",
    )
    assert set(lapses) == {"lease_lapsed"}


def test_stop_waits_for_one_other_task_at_most():
    delays = trials(
        "prepare()",
        "start()",
        "pressed = press(STOP, 20_000 + phase_us, 100_000)",
        "loop(Clock.us + 200_000)",
        "return edges[1] - pressed",
    )
    assert 5000 <= min(delays) <= max(delays) <= 9400 + 5000 + 1400  # A task, the debounce time, and one more poll.


@pytest.mark.parametrize("switch", ["STOP", "HOME"])
def test_a_tap_of_16_ms_ends_a_run(switch):
    running = trials(
        "prepare(toggle=True)",
        "press(HOME, 0, 50_000)",
        "loop(Clock.us + 200_000)",
        "assert board.run",
        f"press({switch}, phase_us, 16_000)",
        "loop(Clock.us + 100_000)",
        "return bool(board.run)",
    )
    assert not any(running)


def test_a_switch_that_closes_as_a_run_ends_does_not_lengthen_it():
    lengths = trials(
        "prepare(timed_us=100_000)",
        "start()",
        "press(STOP, 96_000, 50_000)",
        "Clock.us += 90_000 + phase_us * 9 // 10",
        "loop(Clock.us + 50_000)",
        "return edges[1] - edges[0]",
    )
    assert lengths == pytest.approx([100_000] * 40, abs=10)


def test_switches_that_chatter_cannot_keep_the_loop_from_its_watchdog():
    steps = trials(
        "prepare()",
        "start()",
        "began = Clock.us",
        "presses[STOP] = [(at, at + 4000) for at in range(began, began + 400_000, 6000)]",
        "presses[HOME] = [(at + 3000, at + 7000) for at, _ in presses[STOP]]",
        "Clock.us += phase_us",
        "relay.step()",
        "return Clock.us - began - phase_us",
    )
    assert max(steps) < 15_000

"""Single parts of the firmware under MicroPython, for tests that must control the clock or the pins."""

from tests.rig.pico_parts import run_part

FORTY_DAYS = """
from hx711 import HX711

chip, waiting, good = HX711(14, 15), [], 0
chip._machine.rx_fifo, chip._machine.get = lambda: len(waiting), waiting.pop
for hour in range(40 * 24):
    Clock.sleep_ms(3_600_000)
    waiting.append((5000 + 2 * hour) << 1 | 1)
    good += len(chip.samples(Clock.ticks_ms()))
print(good)
"""
HOME_SWITCH = """
from board import Grant
from relay import Relay

class Pins:
    closed = staticmethod(lambda: 2 * (Clock.us >= 200_000 and Clock.us % 8000 < {closed_us}))
    drive = staticmethod(lambda on: None)

relay = Relay(Pins)
relay.board.reset(30_000_000, True, 0)
relay.board.grant(Grant(1, "oha"), None)
while Clock.us < 400_000:
    relay.board.lease(0)
    relay.step()
    Clock.us += 8000 - Clock.us % 8000  # Another task, which ends just as the next spike comes.
print(len(relay.board.reports))
"""


def test_the_scale_goes_on_weighing_after_its_clock_has_wrapped():
    assert int(run_part(FORTY_DAYS)) == 40 * 24


def test_spikes_from_the_mains_start_nothing_and_a_press_does():
    assert int(run_part(HOME_SWITCH.format(closed_us=300))) == 0
    assert int(run_part(HOME_SWITCH.format(closed_us=8000))) == 1

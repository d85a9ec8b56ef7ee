"""The baselines: runs timed on a mock pin inside a process that, if busy, also does a table's work."""

import asyncio
import json
import random
import sys

from gpiozero import Device, DigitalOutputDevice
from gpiozero.pins.mock import MockFactory

from tests.rig.games import NEW_GAME
from tests.rig.random_play import offered
from tests.rig.referee import Referee


async def work():
    """One command, with its offers, for each turn of the loop."""
    chance, referee = random.Random(1), Referee(NEW_GAME)
    while True:
        referee.play(NEW_GAME if referee.view["winner"] else offered(referee.game, chance))
        await asyncio.sleep(0)


async def main(runs, seconds, busy):
    Device.pin_factory = MockFactory()
    relay, errors = DigitalOutputDevice(17), {"asyncio.sleep": [], "blink": []}
    working = busy and asyncio.create_task(work())
    for _ in range(runs):
        for name, found in errors.items():
            relay.pin.clear_states()
            if name == "blink":
                relay.blink(seconds, 0, n=1)
                while len(relay.pin.states) < 3:
                    await asyncio.sleep(seconds / 2)
            else:
                relay.on()
                await asyncio.sleep(seconds)
                relay.off()
            found.append(abs(relay.pin.states[2].timestamp - seconds) * 1000)
    assert not (working and working.done())
    print(json.dumps(errors))


asyncio.run(main(int(sys.argv[1]), float(sys.argv[2]), sys.argv[3] == "busy"))

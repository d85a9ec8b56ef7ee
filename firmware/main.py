"""Buzzboard's Pico: a scale, a relay with its switches, or both. See docs/scale-firmware.md."""

import gc
from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

from calibration import Calibration
from hx711 import HX711
from link import RELAY_VERSION, Link
from relay import Relay
from relay_pins import RelayPins
from session import Session
from watchdog import Watchdog
from weighing import Weighing

DATA_PIN = 14
CLOCK_PIN = 15
COLLECT_MS = 250
"""Garbage is collected this often, between tasks, so that memory never runs out in the middle of one."""
MAY_BE_ASLEEP_MS = 200
"""A write to a sleeping host can block, so during a run none is started once the host has been silent this long. If an
earlier write blocks, the watchdog still ends the run within half a second.
"""


def serve(pins: RelayPins, watchdog: Watchdog) -> None:
    link, relay = Link(), Relay(pins)
    session = Session(relay, link)
    weighing = Weighing(HX711(DATA_PIN, CLOCK_PIN), Calibration(), link)
    collected = ticks_ms()
    while True:
        watchdog.feed()
        relay.step()
        line = link.receive()
        if line:
            relay.step()
            if line[0] == RELAY_VERSION:
                session.hear(line[1:])
            elif line[1] == RELAY_VERSION:
                session.begin(line[2:])
            else:
                weighing.obey(line[1:])
        session.tell()
        relay.step()
        weighing.step(ticks_ms(), relay.board.run is not None)
        if relay.board.run is None or session.quiet_ms() < MAY_BE_ASLEEP_MS:
            link.flush()
        if ticks_diff(ticks_ms(), collected) >= COLLECT_MS:
            relay.step()
            gc.collect()
            collected = ticks_ms()
        elif not line:
            sleep_ms(1 if session.attended else 5)


watchdog = Watchdog()
pins = RelayPins(watchdog)
try:
    try:
        serve(pins, watchdog)
    finally:
        pins.off()
except KeyboardInterrupt:  # From mpremote. After any other fault the watchdog restarts us.
    timer = watchdog.stand_by()

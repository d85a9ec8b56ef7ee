"""Buzzboard's scale: a Raspberry Pi Pico, an HX711 and a 100 g load cell. See docs/scale-firmware.md."""

from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

from machine import WDT, Timer

from calibration import Calibration
from hx711 import HX711
from link import Link
from weighing import Weighing

DATA_PIN = 14
CLOCK_PIN = 15
WATCHDOG_MS = 3000
MAINTENANCE_MS = 60_000


def stand_by(watchdog: WDT) -> Timer:
    """Ctrl-C comes from mpremote. The watchdog cannot be stopped, so feed it for a minute; then it restarts us."""
    since = ticks_ms()

    def feed(_: Timer) -> None:
        if ticks_diff(ticks_ms(), since) < MAINTENANCE_MS:
            watchdog.feed()

    return Timer(period=500, callback=feed)


watchdog = WDT(timeout=WATCHDOG_MS)
try:
    link = Link()
    weighing = Weighing(HX711(DATA_PIN, CLOCK_PIN), Calibration(), link)
    while True:
        watchdog.feed()
        for command in link.receive():
            weighing.obey(command)
        weighing.step(ticks_ms())
        link.flush()
        sleep_ms(5)
except KeyboardInterrupt:
    timer = stand_by(watchdog)

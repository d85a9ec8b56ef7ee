"""What surrounds the firmware under MicroPython's Unix port: time, and an HX711 as its datasheet draws it.

The test sets the scene in `world.json`, and reads `world.log` and the relay's pin in `output-16`. Time is the
simulation's own, unless the scene has `real_time`, which a relay needs because its table's time is real.
"""

import json
import random

import utime

COUNTS_PER_GRAM = 13727.5
OFFSET = -81234
now_us = 0
tickers = []


def scene():
    with open("world.json") as file:
        return json.load(file)


seen = scene()
"""As of the firmware's last sleep."""
real_time = seen.get("real_time", False)
began_us = utime.ticks_us()


def clock_us():
    return utime.ticks_us() - began_us if real_time else now_us


def log(text):
    with open("world.log", "a") as file:
        file.write(f"{now_us // 1000} {text}\n")


class Chip:
    def __init__(self):
        random.seed(1)
        self.clock = self.pulses = self.value = self.rose_at = self.conversions = 0
        self.ready, self.fault = False, None
        self.next_at = 400_000

    def convert(self):
        now = scene()
        self.fault, self.conversions = now.get("fault"), self.conversions + 1
        self.next_at = now_us + 1_000_000 // now.get("rate", 10)
        raw = OFFSET + round(now["grams"] * COUNTS_PER_GRAM) + random.randint(-25, 25)
        if self.fault == "glitches" and self.conversions % 7 == 0:
            raw = random.choice([0, -1, 4095, 0x3FFFF, 0x7FFFFF])
        if self.fault == "shaking":
            raw += random.randint(-9000, 9000)
        self.value = 1234 if self.fault == "stuck" else max(-0x800000, min(0x7FFFFF, raw)) & 0xFFFFFF
        self.ready, self.pulses = True, 0

    def data(self):
        if now_us >= self.next_at and not 0 < self.pulses < 25:
            self.convert()
        if self.fault in ("unplugged", "shorted"):
            return int(self.fault == "unplugged")
        if not self.ready or self.pulses == 0:
            return int(not self.ready)
        return self.value >> (24 - self.pulses) & 1 if self.pulses <= 24 else self.after_the_last_bit()

    def after_the_last_bit(self):
        self.ready = False
        return int(self.fault != "desync")

    def drive(self, level):
        if level and not self.clock:
            self.rose_at, self.pulses = now_us, self.pulses + 1
        elif self.clock and not level and now_us - self.rose_at > 50:
            log("reset" if now_us - self.rose_at > 60 else "pulse-too-long")
            self.ready, self.pulses, self.next_at = False, 0, now_us + 400_000
        self.clock = level


chip = Chip()

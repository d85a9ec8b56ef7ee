"""The Pico's clock. It runs at the scene's `speed` times real time, and wraps round after three seconds."""

import utime  # The built-in module, which this one hides.
import world

PERIOD = 1 << 30


def ticks_ms():
    return (world.clock_us() // 1000 - 3000) % PERIOD


def ticks_us():
    return (world.clock_us() - 3_000_000) % PERIOD


def ticks_diff(later, earlier):
    return (later - earlier + PERIOD // 2) % PERIOD - PERIOD // 2


def sleep_ms(ms):
    utime.sleep_us(ms * 1000 // world.seen.get("speed", 1))
    scene = world.seen = world.scene()
    until = world.clock_us() + (0 if world.real_time else ms * 1000)
    for tick in world.tickers:
        tick(until)
    world.now_us = max(world.now_us, until)
    while scene.get("fault") == "hang":
        utime.sleep_ms(100)
    if scene.get("fault") == "ctrl-c":
        raise KeyboardInterrupt
    if scene.get("fault") == "bug":
        raise SystemExit

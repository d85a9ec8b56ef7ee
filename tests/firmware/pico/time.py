"""The Pico's clock. It runs at the scene's `speed` times real time, and wraps round after three seconds."""

import utime  # The built-in module, which this one hides.
import world

PERIOD = 1 << 30


def ticks_ms():
    return (world.now_us // 1000 - 3000) % PERIOD


def ticks_diff(later, earlier):
    return (later - earlier + PERIOD // 2) % PERIOD - PERIOD // 2


def sleep_ms(ms):
    scene, until = world.scene(), world.now_us + ms * 1000
    utime.sleep_us(ms * 1000 // scene.get("speed", 1))
    for tick in world.tickers:
        tick(until)
    world.now_us = max(world.now_us, until)
    if scene.get("fault") == "ctrl-c":
        raise KeyboardInterrupt

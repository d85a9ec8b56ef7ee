import struct

import ffi
import utime
import world

ITIMER_REAL = 0
_set_timer = ffi.open(None).func("i", "setitimer", "iPp")


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    def __init__(self, number, mode=None, pull=None, value=None):
        self.number, self.pull = number, pull
        if mode == Pin.OUT:
            self.log = open(f"output-{number}", "a")  # noqa: SIM115
            self.value(value)

    def value(self, level=None):
        if level is None:
            return int(self.pull == Pin.PULL_UP and self.number not in world.seen.get("closed", ()))
        seconds, us = divmod(utime.ticks_us(), 1_000_000)  # The host's monotonic clock.
        self.log.write(f"{level} {seconds}.{us:06}\n")
        self.log.flush()
        return None


class WDT:
    """In real time it is the kernel's alarm, which ends this process whatever it is doing. The rig then restarts it."""

    def __init__(self, timeout):
        assert timeout <= 8388
        self.timeout_us, self.fed, self.logged = timeout * 1000, world.now_us, 0
        world.log(f"watchdog-{timeout}")
        self.feed()

    def feed(self):
        if world.real_time:
            assert _set_timer(ITIMER_REAL, struct.pack("4l", 0, 0, *divmod(self.timeout_us, 1_000_000)), None) == 0
            return
        if world.now_us - self.fed > self.timeout_us:
            world.log("watchdog-starved")
        self.fed = world.now_us
        if self.fed - self.logged >= 1_000_000:
            self.logged = self.fed
            world.log("fed")


class Timer:
    """Plays out the two minutes after it is started, unless time is real."""

    def __init__(self, period, callback):
        world.log("timer")
        for _ in range(120_000 // period):
            if world.real_time:
                utime.sleep_ms(period)
            world.now_us += period * 1000
            callback(self)

"""The far side of the header, through gpio-sim: a line's `pull` presses a switch, and its `value` shows the relay."""

import itertools
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.pi.guest import watcher
from tests.pi.guest.system import eventually
from tests.rig.pins import AWAY, HEARTBEAT, HOME, RELAY, STOP, TIMED

CHIP = int(re.search(r"header_chip=(\d+)", Path("/proc/cmdline").read_text())[1])
PERSIST = Path("/sys/module/pinctrl_rp1/parameters/persist_gpio_outputs")
SETTLE_S = 0.5
"""Longer than any debounce or quiet time, so that the next press counts as a new one."""


def line(pin, chip=CHIP):
    return Path(f"/sys/bus/gpio/devices/gpiochip{chip}/sim_gpio{pin}")


def strict_gpiod(*, on):
    PERSIST.write_text("N" if on else "Y")


class Header:
    def __init__(self):
        self._log = tempfile.NamedTemporaryFile("r")  # noqa: SIM115
        command = [sys.executable, "-I", "-S", watcher.__file__, line(RELAY) / "value"]
        self._watcher = subprocess.Popen(command, stdout=self._log)
        eventually(self._changes)

    def close(self):
        self._watcher.kill()
        self._watcher.wait()
        self._log.close()
        for pin in (HOME, AWAY, STOP, TIMED):
            self.pull(pin, "up")

    def _changes(self):
        assert self._watcher.poll() is None
        rows = (row.split() for row in Path(self._log.name).read_text().split("\n")[:-1])
        return [(level == "1", float(when)) for level, when in rows]

    @property
    def on(self):
        return (line(RELAY) / "value").read_text() == "1\n"

    @property
    def starts(self):
        """How often the relay's pin has risen in this test."""
        return sum(level for level, _ in self._changes())

    @property
    def runs(self):
        """When each finished run of this test began and ended."""
        return [(began, ended) for (on, began), (_, ended) in itertools.pairwise(self._changes()) if on]

    def wait(self, *, on, timeout=60):
        """Gives the time at which the relay's pin took this level."""
        return eventually(lambda: (last := self._changes()[-1])[0] == on and last[1], timeout)

    def beating(self):
        levels, deadline = set(), time.monotonic() + SETTLE_S
        while len(levels) < 2 and time.monotonic() < deadline:
            levels.add((line(HEARTBEAT) / "value").read_text())
            time.sleep(0.005)
        return len(levels) == 2

    def pull(self, pin, way):
        (line(pin) / "pull").write_text(f"pull-{way}")
        return time.monotonic()

    def pulled(self, pin):
        return (line(pin) / "pull").read_text().strip().removeprefix("pull-")

    def press(self, pin):
        time.sleep(SETTLE_S)
        return self.shake(pin, ("down", 0))[0]

    def release(self, pin):
        return self.shake(pin, ("up", 0))[0]

    def tap(self, pin):
        pressed = self.press(pin)
        time.sleep(SETTLE_S)
        self.release(pin)
        return pressed

    def shake(self, pin, *steps):
        """Each step is a pull and how long to keep it. Gives the time at which each was made."""
        times, descriptor = [], os.open(line(pin) / "pull", os.O_WRONLY)
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(watcher.PRIORITY + 1))
        try:
            for way, seconds in steps:
                os.pwrite(descriptor, f"pull-{way}".encode(), 0)
                times.append(time.monotonic())
                time.sleep(seconds)
        finally:
            os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
            os.close(descriptor)
        return times

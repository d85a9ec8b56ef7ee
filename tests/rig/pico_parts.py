"""Runs a script under MicroPython that can import the firmware's parts, with a clock that it sets and no hardware."""

import subprocess

from tests.rig.tools import ROOT, program

CLOCK = """
import sys

class Clock:
    us = 0
    ticks_us = staticmethod(lambda: Clock.us % 2**30)
    ticks_ms = staticmethod(lambda: Clock.us // 1000 % 2**30)
    ticks_diff = staticmethod(lambda later, earlier: (later - earlier + 2**29) % 2**30 - 2**29)

    @staticmethod
    def sleep_ms(ms):
        Clock.us += ms * 1000

class Nothing:
    IN = PULL_UP = FREQUENCY = program = WDT = Timer = None

    def __init__(self, *arguments, **more):
        pass

    active = __init__

Nothing.Pin = Nothing.StateMachine = Nothing
sys.modules.update(time=Clock, machine=Nothing, rp2=Nothing, hx711_program=Nothing)
"""


def run_part(script, stdin=b""):
    """What the script prints."""
    command, env = [program("micropython"), "-c", CLOCK + script], {"MICROPYPATH": str(ROOT / "firmware")}
    done = subprocess.run(command, env=env, input=stdin, capture_output=True, timeout=60, check=False)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout.decode()

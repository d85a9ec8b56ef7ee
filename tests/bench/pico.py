"""The firmware under MicroPython as the relay: 200 runs of 50 ms, and 10 of each fault, at its pin.

The firmware shares this machine's cores with the load, as a real Pico does not. So it is given real-time priority where
that is allowed, and the output says whether it was.
"""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time

from tests.bench.figures import percentile
from tests.bench.load import busy_cores, conditions
from tests.rig.pico_relay import Cable, PicoPins, relay_pico, wait_until_ready
from tests.rig.server import Server

RUNS, SECONDS, STRIKES = 200, 0.05, 10


def run(figures, folder):
    with contextlib.ExitStack() as stack:
        pico = stack.enter_context(contextlib.closing(relay_pico(folder / "pico"))).power_on()
        cable = stack.enter_context(contextlib.closing(Cable(pico)))
        table = Server(folder / "data", "--relay", cable.port, "--scale", cable.port)
        wait_until_ready(stack.enter_context(contextlib.closing(table)).start())
        print(f"  the firmware has {'real-time' if _give_priority(pico.process.pid) else 'ordinary'} priority")
        _lengths(figures, table, PicoPins(pico))
        _faults(figures, table, PicoPins(pico), cable)


def _give_priority(pid):
    with contextlib.suppress(OSError, AttributeError):
        os.sched_setscheduler(pid, os.SCHED_FIFO, os.sched_param(50))
        return True
    return False


def _lengths(figures, table, pins):
    for name, condition in conditions(table).items():
        errors = []
        with condition():
            for _ in range(RUNS):
                table.board("run", seconds=SECONDS)
                time.sleep(SECONDS + 0.01)
                errors.append(abs(pins.wait(on=False) - pins.changes()[-2][1] - SECONDS) * 1000)
        with busy_cores() if name == "busy" else contextlib.nullcontext():
            timers = [sys.executable, "-m", "tests.bench.in_process_timers", str(RUNS), str(SECONDS), name]
            baselines = json.loads(subprocess.check_output(timers))
        for timer, theirs in baselines.items():
            label, baseline = f"{name}: p99 error in a run's length", (timer, percentile(theirs, 99))
            figures.show(label, percentile(errors, 99), "ms", baseline=baseline, at_most=2)


def _faults(figures, table, pins, cable):
    def worst_s(strike, mend=lambda: None):
        times = []
        for count in range(STRIKES):
            wait_until_ready(table).board("run", seconds=20)
            time.sleep(0.1 + count / 100)  # At every point between two leases.
            struck = time.monotonic()
            strike()
            times.append(pins.wait(on=False) - struck)
            mend()
        return max(times)

    baseline, send = ("STOP on screen", worst_s(lambda: table.board("stop"))), table.process.send_signal
    for name, strike, mend in (
        ("the host asleep", lambda: send(signal.SIGSTOP), lambda: send(signal.SIGCONT)),
        ("the cable pulled", cable.pull, cable.plug),
        ("the firmware hung", lambda: pins.pico.set(fault="hang"), lambda: None),
    ):
        figures.show(f"{name}, worst of {STRIKES}", worst_s(strike, mend), "s", baseline=baseline, at_most=0.5)

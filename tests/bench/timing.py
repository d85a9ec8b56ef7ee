"""The length of 200 runs of 50 ms, and 100 presses of a switch, at the pin."""

import contextlib
import json
import random
import subprocess
import sys
import time

from tests.bench.figures import percentile
from tests.bench.load import busy_cores, conditions
from tests.rig.pins import HOME, Pins
from tests.rig.server import Server

RUNS, SECONDS, PRESSES = 200, 0.05, 100


def run(figures, folder):
    chance = random.Random(1)
    with contextlib.closing(Pins()) as pins, contextlib.closing(Server(folder, env=pins.env).start()) as table:
        print(f"  relay: {table.state['health']['parts'][0]['message']}")
        for name, condition in conditions(table).items():
            errors, delays = [], []
            with condition():
                for _ in range(RUNS):
                    table.board("run", seconds=SECONDS)
                    time.sleep(SECONDS + 0.01)
                    errors.append(abs(pins.wait(on=False) - pins.changes()[-2][1] - SECONDS) * 1000)
                for _ in range(PRESSES):
                    time.sleep(0.12 + chance.random() / 50)
                    pressed = pins.set(HOME, closed=True)
                    time.sleep(0.02)
                    delays.append((pins.wait(on=True) - pressed) * 1000)
                    pins.set(HOME, closed=False)
                    pins.wait(on=False)
            with busy_cores() if name == "busy" else contextlib.nullcontext():
                timers = [sys.executable, "-m", "tests.bench.in_process_timers", str(RUNS), str(SECONDS), name]
                baselines = json.loads(subprocess.check_output(timers))
            for timer, theirs in baselines.items():
                figures.show(
                    f"{name}: p99 error in a run's length",
                    percentile(errors, 99),
                    "ms",
                    baseline=(timer, percentile(theirs, 99)),
                    at_most=1,
                    ratio_at_most=0.1 if name == "busy" else None,
                )
            figures.show(
                f"{name}: p99 from switch to relay",
                percentile(delays, 99),
                "ms",
                baseline=("the debounce alone", 5),
                at_most=10,
            )

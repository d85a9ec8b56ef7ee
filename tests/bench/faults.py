"""From a fault in mid-run until the relay's pin is off; the worst of 3."""

import contextlib
import signal
import time

from tests.bench.load import conditions
from tests.rig.pins import Pins
from tests.rig.server import Server
from tests.rig.tools import until

FAULTS = {
    "the table is killed": ("table", signal.SIGKILL, 0.1),
    "the table freezes": ("table", signal.SIGSTOP, 0.6),
    "the relay process is killed": ("relay", signal.SIGKILL, 1),
    "the relay process freezes": ("relay", signal.SIGSTOP, 1.5),
}


def stopping_time(table, pins, victim, number):
    until(lambda: table.state["board"]["ready"] and not table.state["board"]["on"])
    table.board("run", seconds=30)
    time.sleep(0.33)
    process = table.process if victim == "table" else table.relay()
    struck = time.monotonic()
    process.send_signal(number)
    time.sleep(0.05)
    taken = pins.wait(on=False) - struck
    if victim == "table":
        process.send_signal(signal.SIGCONT)
    return taken


def ordinary_stop(folder):
    """A baseline."""
    with contextlib.closing(Pins()) as pins, contextlib.closing(Server(folder, env=pins.env).start()) as table:
        table.board("run", seconds=30)
        asked = time.monotonic()
        table.board("stop")
        return "an ordinary STOP over HTTP, idle", pins.wait(on=False) - asked


def run(figures, folder):
    baseline = ordinary_stop(folder)
    with contextlib.closing(Pins()) as pins, contextlib.closing(Server(folder, env=pins.env).start()) as table:
        for name, condition in conditions(table).items():
            for fault, (victim, number, limit) in FAULTS.items():
                times = []
                for _ in range(3):
                    with condition():
                        times.append(stopping_time(table, pins, victim, number))
                    if (victim, number) == ("table", signal.SIGKILL):
                        table.process.wait()
                        table.start()
                figures.show(f"{name}: {fault}", max(times), "s", baseline=baseline, at_most=limit)

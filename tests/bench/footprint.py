"""Start-up, memory and idle CPU of a table on amqtt and its relay process, with the simulated scale streaming."""

import contextlib
import random
import subprocess
import sys
import time
from statistics import median

import psutil

from tests.bench.load import busy_cores
from tests.rig.games import NEW_GAME
from tests.rig.random_play import whole_game
from tests.rig.referee import Referee
from tests.rig.server import Server

IMPORTS = "import aiohttp.web, aiomqtt, amqtt.broker, pydantic.main, typer, sys; print(flush=True); sys.stdin.read()"


def mebibytes(*processes):
    return sum(process.memory_info().rss for process in processes) / 2**20


def starting(table):
    """The median seconds to serve and to import the libraries alone, and the memory of the latter."""
    ours, theirs = [], []
    for _ in range(3):
        table.stop()
        started = time.monotonic()
        table.start()
        ours.append(time.monotonic() - started)
        with subprocess.Popen([sys.executable, "-c", IMPORTS], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bare:
            bare.stdout.readline()
            theirs.append(time.monotonic() - started - ours[-1])
            memory = mebibytes(psutil.Process(bare.pid))
    return median(ours), median(theirs), memory


def run(figures, folder):
    with contextlib.closing(Server(folder, "--simulate", "--mqtt-engine", "amqtt").start()) as table:
        for name, condition in (("busy", busy_cores), ("idle", contextlib.nullcontext)):
            with condition():
                ours, theirs, bare_memory = starting(table)
            figures.show(
                f"{name}: serving after",
                ours,
                "s",
                baseline=("importing the libraries", theirs),
                ratio_at_most=1.5 if name == "idle" else None,
            )

        both = psutil.Process(table.process.pid), table.relay()
        time.sleep(2)
        used = -sum(sum(process.cpu_times()[:2]) for process in both)
        time.sleep(15)
        used += sum(sum(process.cpu_times()[:2]) for process in both)
        figures.show("idle CPU", used / 15 * 100, "% of a core", at_most=1.5)
        figures.show(
            "idle memory (RSS)", mebibytes(*both), "MiB", baseline=("the libraries alone", bare_memory), at_most=85
        )

        games = [[NEW_GAME, *whole_game(Referee(NEW_GAME), random.Random(seed))] for seed in range(10)]
        for number in range(1, 501):
            table.play(*games[number % 10])
            if number == 100:
                early = mebibytes(*both)
        figures.show(
            "memory after 500 games", mebibytes(*both), "MiB", baseline=("after 100", early), ratio_at_most=1.03
        )

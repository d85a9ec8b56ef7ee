"""A command's cost, commit included, when one game has filled the journal."""

import time
from statistics import median

from tests.rig.games import SCRIMMAGE, UNDO, correct
from tests.rig.games import run as carry
from tests.rig.stores import OpenJournal


def filled(folder, entries):
    with OpenJournal(folder) as store:
        store.play(*SCRIMMAGE, *(correct(home_score=n % 99, id=f"fill-{n}") for n in range(entries)))
    return OpenJournal(folder, durable=True)


def run(figures, folder):
    times = [[], []]
    with filled(folder / "small", 100) as small, filled(folder / "large", 100_000) as large:
        for number in range(400):
            for store, taken in zip((small, large), times, strict=True):
                started = time.perf_counter()
                store.play((UNDO if number % 2 else carry(25)) | {"id": f"timed-{number}"})
                taken.append((time.perf_counter() - started) * 1000)
    figures.show(
        "median with 100,000 entries",
        median(times[1]),
        "ms",
        baseline=("with 100", median(times[0])),
        ratio_at_most=1.2,
    )

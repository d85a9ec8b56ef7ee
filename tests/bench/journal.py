"""A command's cost, commit included, when one game has filled the journal."""

import time
from statistics import median

from buzzboard.journal._journal import Journal
from buzzboard.table._keeper import Keeper
from tests.rig.games import SCRIMMAGE, UNDO, correct
from tests.rig.games import run as carry
from tests.rig.referee import RULESETS


def filled(folder, entries):
    folder.mkdir()
    journal, keeper = Journal(folder, "table1"), Keeper(RULESETS)
    journal._db.execute("PRAGMA synchronous = OFF")
    for command in (*SCRIMMAGE, *(correct(home_score=n % 99, id=f"fill-{n}") for n in range(entries))):
        keeper.submit(journal, command)
    journal.close()
    journal = Journal(folder, "table1")
    keeper.load(journal)
    return journal, keeper


def run(figures, folder):
    tables = [filled(folder / str(entries), entries) for entries in (100, 100_000)]
    times = [[], []]
    for number in range(400):
        for (journal, keeper), taken in zip(tables, times, strict=True):
            started = time.perf_counter()
            keeper.submit(journal, (UNDO if number % 2 else carry(25)) | {"id": f"timed-{number}"})
            taken.append((time.perf_counter() - started) * 1000)
    figures.show(
        "median with 100,000 entries",
        median(times[1]),
        "ms",
        baseline=("with 100", median(times[0])),
        ratio_at_most=1.2,
    )

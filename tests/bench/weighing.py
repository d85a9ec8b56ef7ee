"""1,000 placings on the simulated cell at 10 samples a second, in simulated time."""

import random
from decimal import Decimal
from statistics import fmean

from buzzboard.rulesets.ruleset import built_in
from buzzboard.scale._simulated import Cell
from buzzboard.scale.formats import FORMATS
from buzzboard.scale.weigher import Pan, Weigher
from tests.bench.figures import percentile

PLACINGS = 1000
BASELINE = "wait 2 s, average 1 s"


def run(figures, _folder, seed=1):
    chance, cell, weigher, rules = random.Random(seed), Cell(seed), Weigher(Decimal(20)), built_in().inspection
    ticks, delays, miscounts, wrong, errors = 0, [], 0, [0, 0], [[], []]

    def watch(seconds):
        nonlocal ticks
        readings, verdicts = [], []
        for _ in range(round(seconds * 10)):
            ticks += 1
            readings.append(cell.sample(ticks / 10))
            if placing := weigher.feed(FORMATS["plain"].decode(f"{readings[-1]:.3f} g"), ticks / 10):
                verdicts.append((ticks / 10, placing.grams))
        return readings, verdicts

    for number in range(PLACINGS):
        if number % 45 == 0 or weigher.pan is Pan.NEEDS_ZERO:  # Each team begins with a zero, for both methods.
            cell.zero()
            watch(3)
        grams, placed = chance.uniform(3.15, 3.45), (ticks + chance.random()) / 10
        cell.put(grams, placed)
        readings, verdicts = watch(3.1)
        cell.put(0, (ticks + chance.random()) / 10)
        verdicts += watch(chance.uniform(1, 2.5))[1]
        if len(verdicts) != 1:
            miscounts += 1
            continue
        delays.append(verdicts[0][0] - placed)
        for method, weight in enumerate((verdicts[0][1], Decimal(fmean(readings[-10:])))):
            errors[method].append(abs(float(weight) - grams))
            wrong[method] += abs(grams - 3.3) >= 0.03 and (rules.verdict(weight) == "pass") != (grams < 3.3)

    figures.show("time to a verdict, median", percentile(delays, 50), "s", baseline=(BASELINE, 3), at_most=1.2)
    figures.show("time to a verdict, p95", percentile(delays, 95), "s", baseline=(BASELINE, 3), at_most=1.5)
    figures.show("placings doubled or missed", miscounts, at_most=0)
    figures.show("wrong verdicts 0.03 g or more from the limit", wrong[0], baseline=(BASELINE, wrong[1]), at_most=0)
    figures.show("error, p99", percentile(errors[0], 99), "g", baseline=(BASELINE, percentile(errors[1], 99)))

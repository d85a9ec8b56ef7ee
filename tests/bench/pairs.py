"""Every ordered pair of faults, at seeded moments: from the second fault until the pin is off. SEED=N varies them."""

import os
from collections import defaultdict

from tests.bench.faults import ordinary_stop
from tests.rig.fault_pairs import matrix, strike

LIMITS_S = {"the relay process struck twice": 4, "any other pair": 1.5}


def run(figures, folder):
    baseline, cases = ordinary_stop(folder / "baseline"), matrix(int(os.environ.get("SEED", "1")))
    times, broken = defaultdict(list), 0
    for number, case in enumerate(cases):
        try:
            taken_s = strike(case, folder / str(number))
        except AssertionError as error:
            broken += 1
            print(f"  BROKEN, {case}: {error}", flush=True)
        else:
            twice = case.first.startswith("relay") and case.second.startswith("relay")
            if taken_s is not None:
                times["the relay process struck twice" if twice else "any other pair"].append((taken_s, str(case)))
    figures.show(f"pairs that broke a promise, of {len(cases)}", broken, at_most=0)
    figures.show("pairs that leave neither process able to act", sum(case.beyond_software for case in cases))
    for kind, limit_s in LIMITS_S.items():
        taken_s, case = max(times[kind])
        figures.show(f"{kind}, worst of {len(times[kind])} ({case})", taken_s, "s", baseline=baseline, at_most=limit_s)

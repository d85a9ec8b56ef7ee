"""A seeded sample of the pairs of faults. `make bench ONLY=pairs` strikes them all, and times them."""

import random

import pytest

from tests.rig.fault_pairs import FAULTS, matrix, strike


def sample():
    """Each fault comes first once."""
    chance, cases = random.Random(1), matrix(seed=1)
    return [chance.choice([case for case in cases if case.first == fault]) for fault in FAULTS]


@pytest.mark.parametrize("case", sample(), ids=str)
def test_two_faults_neither_leave_the_board_on_nor_start_it(case, tmp_path):
    strike(case, tmp_path)  # The checks are in the rig, which the benchmark shares.

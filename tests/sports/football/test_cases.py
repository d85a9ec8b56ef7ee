"""Short games with the right result after each command."""

import json

import pytest

from buzzboard.base import Refusal
from tests.rig.referee import Referee
from tests.rig.tools import ROOT

CASES = [json.loads(line) for line in (ROOT / "tests/data/football.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    referee = Referee()
    for step in case["steps"]:
        if step.get("refused"):
            before = referee.game
            with pytest.raises(Refusal, match=r"\w"):
                referee.play(step["do"])
            assert referee.game is before
        else:
            referee.play(step["do"])
        referee.shows(**{name.replace(".", "_"): value for name, value in step.get("then", {}).items()})

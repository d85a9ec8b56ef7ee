import json
from collections import Counter

import pytest

from buzzboard.sports.basketball._chart import CHART, Grade, column, look_up, random_position
from tests.rig.tools import cli


@pytest.mark.parametrize(("grade", "scores", "back"), [("A", 48, 20), ("B", 38, 30), ("C", 28, 40), ("D", 18, 50)])
def test_every_column_covers_1_to_100_exactly_once(grade, scores, back):
    assert sorted(roll for line in CHART for roll in line.rolls[grade]) == list(range(1, 101))
    outcomes = Counter(look_up(grade, roll).outcome for roll in range(1, 101))
    assert outcomes == {
        "score": scores,
        "shooting_foul": 6,
        "foul": 6,
        "advance": back,
        "miss": 6,
        "wild_throw": 10,
        "charge": 4,
    }


def test_the_grades_give_the_column():
    assert ["".join(column(offense, defense) for defense in Grade) for offense in Grade] == [
        "CBAA",
        "CCBA",
        "DCCB",
        "DDCC",
    ]


def test_rpg_picks():
    assert [random_position(roll) for roll in (1, 20, 21, 40, 41, 60, 61, 80, 81, 100)] == [
        "PG",
        "PG",
        "SF",
        "SF",
        "C",
        "C",
        "PF",
        "PF",
        "SG",
        "SG",
    ]


def test_the_command():
    done = cli("basketball", "fast-break", "--offense", "A", "--defense", "c", "--roll", "37, 61,00", "--json")
    assert [tuple(json.loads(line).values())[:3] for line in done.stdout.splitlines()] == [
        ("A", "score", "PF"),
        ("A", "advance", None),
        ("A", "charge", "RPG"),
    ]
    for offense, roll in (("E", "5"), ("A", "5,101"), ("A", "0"), ("A", "x")):
        done = cli("basketball", "fast-break", "--offense", offense, "--defense", "A", "--roll", roll)
        assert (done.returncode, done.stdout) == (2, "")

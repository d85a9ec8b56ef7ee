import re

import pytest

from tests.rig.games import INCOMPLETE, SCRIMMAGE, ending, run
from tests.rig.referee import Referee

OVERTIME = (*SCRIMMAGE, *ending(7, 7), {"type": "toss", "winner": "home", "choice": "first"})
LOST = run(30, fumble="tails")
ONE_PLAY = (*OVERTIME, LOST, LOST)
KICK = {"type": "field_goal", "good": True}


@pytest.mark.parametrize(
    ("plays", "winner", "decided_by"),
    [
        ([run(0)], "away", "points"),
        ([{"type": "pass", "result": "intercepted", "spot": 100}], "away", "points"),
        ([LOST, run(100)], "away", "points"),
        ([run(70), KICK, run(100)], "away", "points"),
        ([run(70), KICK, *[INCOMPLETE] * 4], "home", "points"),
        ([run(80), KICK, run(70), KICK], "home", "shorter_field_goal"),
        ([run(100), {"type": "extra_point", "good": False}, run(70), KICK], "home", "points"),
    ],
)
def test_how_overtime_is_won(plays, winner, decided_by):
    Referee(*OVERTIME, *plays).shows(phase="final", quarter=5, plays_left=None, winner=winner, decided_by=decided_by)


def test_equal_kicks_and_no_scores_both_lead_to_one_play():
    Referee(*OVERTIME, run(70), KICK, run(70), KICK).shows(phase="one_play", possession="home", ball_on=50, down=None)
    Referee(*ONE_PLAY).shows(phase="one_play").refuses({"type": "punt", "yards": 40}, "wrong_phase")


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        (LOST, run(2), "away"),
        (run(-5), {"type": "pass", "result": "intercepted", "touchback": True}, "home"),
        (INCOMPLETE, run(49.9), "home"),
        (run(55), run(56), "away"),
        (run(100), run(108), None),
        (LOST, {"type": "pass", "result": "intercepted", "spot": 100}, None),
    ],
)
def test_one_play_rounds_score_no_points(first, second, winner):
    Referee(*ONE_PLAY, first, second).shows(winner=winner, home_score=7, away_score=7)


def test_a_penalty_in_a_one_play_round_counts_towards_the_yards():
    referee = Referee(*ONE_PLAY, {"type": "penalty", "team": "away", "foul": "offside"}).shows(
        ball_on=55, possession="home"
    )
    assert re.search(r"Lions\D* 5 ", referee.play(INCOMPLETE).ask("guide")["prompt"])


def test_overtime_has_a_fresh_scramble_and_no_timeouts():
    scramble = {"type": "scramble", "spot": 22}
    referee = Referee(*SCRIMMAGE, scramble, *OVERTIME[3:], scramble).refuses(scramble, "scramble", "overtime")
    referee.refuses({"type": "timeout", "team": "home"}, "no_timeout", "overtime")


def test_a_one_play_round_offers_no_kick():
    kinds = {offer.command["type"] for offer in Referee(*ONE_PLAY).ask("offers") if offer.group in ("result", "more")}
    assert kinds == {"run", "scramble", "sack", "pass"}

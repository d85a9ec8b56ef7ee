import pytest

from tests.rig.games import INCOMPLETE, KICKOFF, SCRIMMAGE, TOUCHBACK, UNDO, correct, run
from tests.rig.referee import Referee

ACCEPT, DECLINE = {"type": "accept_penalty"}, {"type": "decline_penalty"}


def foul(team, name="offside", **more):
    return {"type": "penalty", "team": team, "foul": name, **more}


FREE_PLAY = foul("away", free_play=True)


@pytest.mark.parametrize(
    ("ball_on", "command", "expected"),
    [
        (6, foul("home"), 1),
        (5, foul("home"), 3),
        (1, foul("home"), 1),
        (94, foul("away"), 99),
        (95, foul("away"), 97),
        (99, foul("away"), 99),
    ],
)
def test_half_the_distance_only_where_the_goal_line_would_be_reached(ball_on, command, expected):
    Referee(*SCRIMMAGE, run(ball_on), command).shows(ball_on=expected, plays_left=9)


def test_a_free_plays_touchdown_counts_only_once_the_penalty_is_declined():
    referee = Referee(*SCRIMMAGE, FREE_PLAY, run(100)).shows(phase="penalty_choice", home_score=0, flag_on="away")
    referee.refuses(run(30), "wrong_phase")
    referee.play(DECLINE).shows(phase="try", home_score=6, plays_left=9, flag_on=None)
    referee.play(UNDO, ACCEPT).shows(phase="scrimmage", ball_on=25, down=1, to_go=5, plays_left=9)


def test_a_free_play_on_the_last_play_ends_the_quarter_after_the_choice():
    Referee(*SCRIMMAGE, correct(plays_left=1), FREE_PLAY, INCOMPLETE).shows(quarter=1).play(ACCEPT).shows(quarter=2)


@pytest.mark.parametrize("called", [(), ({"type": "call", "play": "scramble"},)])
@pytest.mark.parametrize("choice", [ACCEPT, DECLINE])
def test_a_scramble_on_a_free_play_is_spent_once(called, choice):
    two = SCRIMMAGE[0] | {"rules": {"football": {"scrambles_per_half": 2}}}
    Referee(two, *SCRIMMAGE[1:], FREE_PLAY, *called, {"type": "scramble", "spot": 22}, choice).shows(home_scrambles=1)


def test_an_override_given_for_a_free_play_holds_when_it_is_declined():
    Referee(*SCRIMMAGE, correct(down=4), FREE_PLAY, run(45, override="friendly"), DECLINE).shows(ball_on=45, down=1)


def test_a_foul_at_a_kickoff_is_walked_off_from_the_next_series():
    Referee(*KICKOFF, foul("away"), foul("away", "delay_of_game"), TOUCHBACK).shows(ball_on=30, to_go=10, plays_left=10)
    Referee(*KICKOFF, foul("home"), TOUCHBACK).shows(ball_on=15, to_go=10)
    Referee(*KICKOFF, *[foul("home")] * 20).refuses(foul("home"), "too_many_fouls", "20")


def test_a_foul_on_a_try_moves_the_try():
    referee = Referee(*SCRIMMAGE, run(100), foul("home")).shows(try_from={"extra_point": 85, "two_point": 93})
    referee.play(FREE_PLAY, {"type": "two_point", "good": False}, ACCEPT)
    referee.shows(phase="try", try_from={"extra_point": 90, "two_point": 98}, plays_left=9)


@pytest.mark.parametrize(
    ("scene", "command", "code", "words"),
    [
        (SCRIMMAGE, foul("home", free_play=True), "no_free_play", None),
        (SCRIMMAGE, foul("away", "delay_of_game", free_play=True), "no_free_play", None),
        (SCRIMMAGE, foul("home", "pass_interference", spot=40), "spot_foul", "interference"),
        (SCRIMMAGE, foul("away", "pass_interference", spot=5), "spot_foul", "behind"),
        (SCRIMMAGE, foul("away", spot=40), "spot_foul", "interference"),
        ((*SCRIMMAGE, FREE_PLAY), foul("home"), "flag_down", None),
        (KICKOFF, foul("home", "pass_interference"), "no_pass", None),
        (KICKOFF, foul("home", "too_many_men", free_play=True), "no_free_play", "kickoff"),
        (SCRIMMAGE, ACCEPT, "wrong_phase", None),
    ],
)
def test_refusals(scene, command, code, words):
    Referee(*scene).refuses(command, code, words)

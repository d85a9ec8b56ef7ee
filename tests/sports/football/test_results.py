import pytest

from tests.rig.games import INCOMPLETE, KICKOFF, NEW_GAME, SCRIMMAGE, TOUCHBACK, UNDO, correct, ending, run
from tests.rig.referee import Referee


def returned(spot, **more):
    return {"type": "kickoff", "result": "return", "spot": spot, **more}


def picked(spot, **more):
    return {"type": "pass", "result": "intercepted", "spot": spot, **more}


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (returned(31.9), {"possession": "home", "ball_on": 31, "down": 1, "plays_left": 9}),
        (returned(100), {"phase": "try", "home_score": 6, "ball_on": None, "down": None}),
        (returned(0.9), {"phase": "kickoff", "possession": "home", "away_score": 2, "free_kick": True}),
        (returned(30, fumble="heads"), {"possession": "home", "ball_on": 30}),
        (returned(30.5, fumble="tails"), {"possession": "away", "ball_on": 69}),
        (returned(95), {"to_go": 5, "down_and_distance": "1st and goal"}),
        (
            {"type": "onside_kick", "result": "returned", "spot": 58, "override": "agreed"},
            {"ball_on": 58, "plays_left": 9},
        ),
    ],
)
def test_kickoffs(command, expected):
    Referee(*KICKOFF, command).shows(**expected)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (run(1), {"ball_on": 1, "to_go": 29}),
        (run(0.99), {"away_score": 2, "phase": "kickoff"}),
        (run(-3, fumble="heads"), {"away_score": 2}),
        (run(0.5, fumble="tails"), {"possession": "away", "ball_on": 99, "away_score": 0}),
        (run(0, fumble="tails"), {"phase": "try", "possession": "away", "away_score": 6}),
        (run(99.5, fumble="tails"), {"possession": "away", "ball_on": 1, "home_score": 0}),
        (run(100, fumble="tails"), {"phase": "try", "home_score": 6}),
        ({"type": "pass", "result": "complete", "spot": 50}, {"ball_on": 50, "down": 1}),
        ({"type": "sack", "spot": 12.9}, {"ball_on": 12, "down": 2, "to_go": 18}),
        (picked(40), {"possession": "away", "ball_on": 40}),
        (picked(-2), {"home_score": 2, "possession": "away", "free_kick": True}),
        (picked(60, fumble="tails"), {"possession": "home", "ball_on": 40, "down": 1, "to_go": 10}),
    ],
)
def test_plays_from_the_20(command, expected):
    Referee(*SCRIMMAGE, command).shows(plays_left=9, **expected)


def test_a_missed_field_goal_gives_the_20_when_that_is_better():
    Referee(*SCRIMMAGE, run(88), {"type": "field_goal", "good": False}).shows(possession="away", ball_on=20)


def test_a_series_carries_into_the_second_quarter_and_ends_change_only_at_half_time():
    referee = Referee(*SCRIMMAGE, correct(plays_left=1), run(24)).shows(
        quarter=2, plays_left=10, down=2, left_end="home"
    )
    referee.play({"type": "scramble", "spot": 25}, correct(plays_left=1), {"type": "sack", "drop_back": True})
    referee.shows(quarter=3, phase="kickoff", possession="home", left_end="away", home_scrambles=1)


def test_a_safety_on_the_last_play_of_the_half_brings_no_free_kick():
    Referee(*SCRIMMAGE, correct(quarter=2, plays_left=1), run(0)).shows(quarter=3, free_kick=False, away_score=2)


def test_the_final_has_no_ball_and_takes_no_result():
    referee = Referee(*SCRIMMAGE, *ending(3, 7))
    referee.shows(
        phase="final", quarter=4, winner="away", decided_by="points", possession=None, ball_on=None, step=None
    )
    referee.refuses(run(30), "wrong_phase").refuses({"type": "timeout", "team": "home"}, "wrong_phase")


@pytest.mark.parametrize("quarter", [1, 2, 4])
def test_undoing_the_last_play_of_a_period_restores_it_exactly(quarter):
    referee = Referee(*SCRIMMAGE, correct(quarter=quarter, plays_left=1, home_score=3, home_timeouts=1))
    before = referee.game.state
    assert referee.play(run(25), UNDO).game.state == before


def test_a_timeout_entered_too_late_is_mended_by_undo():
    referee = Referee(*SCRIMMAGE, correct(quarter=2, plays_left=1), run(25)).shows(quarter=3)
    referee.play(UNDO, {"type": "timeout", "team": "home"}, run(25)).shows(quarter=2, plays_left=1, ball_on=25)


def test_undo_goes_back_through_the_toss_and_no_further():
    referee = Referee(*SCRIMMAGE, UNDO, UNDO).shows(phase="toss", revision=5)
    referee.refuses(UNDO, "nothing_to_undo")


@pytest.mark.parametrize(
    ("ball_on", "words"),
    [(38, "4th and 5 on your own 38: you must punt."), (50, "on the 50"), (60, "on their 40: you must punt or kick")],
)
def test_the_fourth_down_rule_says_why(ball_on, words):
    Referee(*SCRIMMAGE, correct(ball_on=ball_on, down=4, to_go=5)).refuses(INCOMPLETE, "fourth_down", words)


def test_an_override_is_logged_only_where_it_was_needed():
    referee = Referee(*SCRIMMAGE, run(21, override="why not"))
    assert referee.event("override") is None
    referee.play(correct(down=4), run(40, override="friendly game")).shows(down=1, ball_on=40)
    assert "friendly game" in referee.event("override").text


def test_an_override_passes_league_restrictions_only():
    referee = Referee(*SCRIMMAGE).refuses({"type": "punt", "yards": 42, "override": "please"}, "punt_distance")
    referee.refuses({"type": "sack", "spot": 21, "override": "please"}, "sack_gain")
    referee.play({"type": "field_goal", "good": True, "override": "long kicker"}).shows(home_score=3)


def test_any_deficit_allows_an_onside_kick_in_the_last_quarter():
    referee = Referee(*KICKOFF, correct(quarter=4, home_score=1))
    referee.refuses(
        {"type": "onside_kick", "result": "recovered", "spot": 60.5}, "onside_distance", "Lions 40.*Bears 40"
    )
    referee.play({"type": "onside_kick", "result": "recovered", "spot": 60}).shows(possession="away", ball_on=60)


def test_the_toss_takes_only_its_own_choices():
    Referee(NEW_GAME).refuses(
        {"type": "toss", "winner": "home", "choice": "first"}, "wrong_choice", "'receive'.*'kick'"
    )
    Referee(NEW_GAME, {"type": "toss", "winner": "home", "choice": "kick", "left_end": "away"}).shows(
        possession="home", left_end="away"
    )


def test_a_ruleset_changes_the_game():
    referee = Referee(
        NEW_GAME | {"ruleset": "Long quarters"}, KICKOFF[1], TOUCHBACK, {"type": "timeout", "team": "home"}
    )
    referee.shows(plays_left=15, home_timeouts=2)
    assert "timeout_home_waived" not in [offer.id for offer in referee.ask("offers")]
    free = NEW_GAME | {"rules": {"football": {"fourth_down": {"free_in_last_quarter": True}}}}
    Referee(free, *SCRIMMAGE[1:], correct(quarter=4, down=4), run(35)).shows(down=1)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ({"type": "rnu"}, "'run'"),
        ({"spot": 3}, "'type'"),
        ({"type": "run"}, "'spot'.*required"),
        (run(111), "'spot'.*110"),
        (run("30"), "'spot'.*number"),
        (run(True), "'spot'.*number"),
        (run(30, fumbel="heads"), "'fumble'"),
        (run(30, player="1234"), "player"),
        (run(30, override=" "), "override"),
        ({"type": "pass", "result": "complete"}, "needs a 'spot'"),
        (INCOMPLETE | {"spot": 30}, "no 'spot'"),
        (INCOMPLETE | {"fumble": "heads"}, "'fumble'"),
        (INCOMPLETE | {"touchback": True}, "'touchback'"),
        ({"type": "field_goal", "good": "yes"}, "'good'.*boolean"),
        (NEW_GAME | {"home": {"name": "two\nlines"}}, "'home.name'.*line"),
        (NEW_GAME | {"sport": "fotball"}, "'football'"),
    ],
)
def test_a_malformed_command_is_named(command, words):
    Referee(*SCRIMMAGE).refuses(command, "malformed", words)


def test_the_final_offers_nothing():
    assert Referee(*SCRIMMAGE, *ending(3, 7)).ask("offers") == []

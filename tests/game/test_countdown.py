from buzzboard.game.clock import Countdown
from tests.rig.games import NEW_GAME, SCRIMMAGE
from tests.rig.referee import Referee


def on_the_clock():
    referee, countdown = Referee(NEW_GAME | {"clocks": True}, *SCRIMMAGE[1:]), Countdown()
    countdown.follow(referee.ask("clock"), 100, reset=True)
    return referee, countdown


def test_the_defenses_setup_counts_from_the_same_start_and_each_runs_out_once():
    referee, countdown = on_the_clock()
    assert (countdown.newly_expired(159), countdown.newly_expired(160).name, countdown.newly_expired(161)) == (
        None,
        "offense_setup",
        None,
    )
    countdown.follow(referee.play({"type": "set", "team": "home"}).ask("clock"), 165, reset=False)
    assert (countdown.view(170)["left_ms"], countdown.view(170)["expired"]) == (20_000, False)


def test_a_timeout_restarts_the_clock_and_the_board_ends_it():
    referee, countdown = on_the_clock()
    countdown.follow(referee.play({"type": "timeout", "team": "away"}).ask("clock"), 150, reset=True)
    assert countdown.view(151)["left_ms"] == 59_000
    countdown.board_started()
    countdown.board_stopped(155)
    assert (countdown.view(300)["left_ms"], countdown.newly_expired(300)) == (None, None)


def test_naming_the_receiver_counts_from_the_boards_stop():
    referee, countdown = on_the_clock()
    countdown.follow(referee.play({"type": "call", "play": "quarterback"}).ask("clock"), 120, reset=False)
    assert not countdown.running
    countdown.board_stopped(130)
    assert countdown.view(131)["left_ms"] == 3000

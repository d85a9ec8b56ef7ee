"""What the console is offered, and where, as more is known of a play."""

import random
import re
from dataclasses import replace

import pytest

from buzzboard.sports import PlayContext
from buzzboard.sports.football import Football
from tests.rig.games import KICKOFF, NEW_GAME, SCRIMMAGE, WITH_ROSTERS, correct, run
from tests.rig.random_play import later, league_rules, next_command
from tests.rig.referee import Referee

ON_THE_CLOCK = (NEW_GAME | {"clocks": True}, *SCRIMMAGE[1:])
READY, QB = {"type": "set", "audibles": False}, {"type": "call", "play": "quarterback"}
STOPPED = QB | {"stopped": True}
ATTAC, STICK = ({"type": "receiver", "method": method} for method in ("attac", "stick"))
AUDIBLES = {"type": "audible", "team": "home"}
ONSIDE = (*KICKOFF, correct(home_score=10), {"type": "call", "play": "onside"})
BLIND, RAN = PlayContext(uses_cord_switch=True), PlayContext(("open",))
SPENT = PlayContext(("open", "pass"), timed_spent=True)


def catch(team):
    return {"type": "catch", "team": team}


@pytest.mark.parametrize(
    ("commands", "results"),
    [
        ((*SCRIMMAGE, STICK), ["complete", "incomplete", "intercepted", "picked_touchback"]),
        ((*SCRIMMAGE, STICK, catch("home")), ["complete"]),
        ((*SCRIMMAGE, STICK, catch("away")), ["intercepted", "picked_touchback"]),
        ((*SCRIMMAGE, STICK | {"yards": 5}), ["complete"]),
        ((*SCRIMMAGE, ATTAC, {"type": "throw", "hit": False}), ["incomplete"]),
        ((*SCRIMMAGE, {"type": "call", "play": "handoff"}), ["run"]),
        ((*SCRIMMAGE, QB, {"type": "call", "play": "scramble"}), ["sack", "scramble"]),
        ((*KICKOFF, catch("home")), ["return"]),
        ((*ONSIDE, catch("home")), ["onside_returned"]),
    ],
)
def test_the_steps_rule_results_out_until_the_play_is_amended(commands, results):
    def offered_with(seen):
        return [offer.id for offer in Referee(*commands).ask("offers", seen) if offer.group in ("result", "more")]

    assert offered_with(PlayContext()) == results
    assert len(offered_with(PlayContext(amending=True))) >= 7


def test_the_timed_run_sets_a_run_aside_but_leaves_it_within_reach():
    groups = {offer.id: offer.group for offer in Referee(*SCRIMMAGE).ask("offers", SPENT)}
    assert (groups["run"], groups["complete"]) == ("more", "result")


@pytest.mark.parametrize(
    ("commands", "seen", "lead", "usual"),
    [
        ((), PlayContext(), "ready", "run"),
        ((READY,), PlayContext(), "call_quarterback", "run"),
        ((READY,), BLIND, "call_stopped", "run"),
        ((), RAN, "call_stopped", "run"),
        ((), PlayContext(("open",), running=True), "call_quarterback", "run"),
        ((), SPENT, "incomplete", "complete"),
        ((), PlayContext(("pass", "open"), timed_spent=True), None, "complete"),
        ((AUDIBLES,), PlayContext(), "audible_2", "run"),
        ((AUDIBLES | {"figures": 1},), PlayContext(), "audible_1", "run"),
        ((QB,), RAN, "receiver_attac", "complete"),
        ((QB,), BLIND, "call_stopped", "complete"),
        ((QB, STOPPED), BLIND, "receiver_attac", "complete"),
        ((STICK, run(25), QB), PlayContext(), "receiver_stick", "complete"),
        ((STICK | {"yards": 8}, run(25), QB), PlayContext(), "receiver_attac", "complete"),
        ((ATTAC,), PlayContext(), "passer_placed", "complete"),
        ((ATTAC, {"type": "passer_placed"}), PlayContext(), "throw_hit", "complete"),
        ((ATTAC, {"type": "throw", "hit": False}), PlayContext(), "incomplete", None),
        ((STICK,), PlayContext(("pass",)), "catch_home", "complete"),
        ((STICK, catch("away")), SPENT, None, "intercepted"),
        ((), PlayContext(undone={"type": "pass", "result": "intercepted", "spot": 60}), "ready", "intercepted"),
        ((correct(down=4),), PlayContext(), None, "run"),
        ((run(100), STICK), SPENT, "two_point_missed", None),
        ((STICK, catch("away")), PlayContext(amending=True), None, "run"),
    ],
)
def test_the_large_button_and_a_touch_on_the_field(commands, seen, lead, usual):
    pad = Referee(*ON_THE_CLOCK, *commands).ask("guide", seen)["pad"]
    assert (pad.lead, pad.usual) == (lead, usual)


def test_the_large_button_at_a_kickoff():
    def pad(*steps, runs=()):
        made = Referee(*KICKOFF, *steps).ask("guide", PlayContext(runs, uses_cord_switch=True))["pad"]
        return made.lead, made.timed_run_next

    assert (pad(), pad(READY)) == (("ready", False), (None, True))
    assert (pad(runs=("kickoff",)), pad(READY, runs=("kickoff",))) == ((None, False), ("catch_home", False))
    assert Referee(*ONSIDE).ask("guide")["pad"].usual == "onside_recovered"


@pytest.mark.parametrize("seed", range(18))
def test_whatever_the_large_button_or_the_field_means_is_on_offer(seed):
    chance = random.Random(seed)
    referee = Referee(WITH_ROSTERS | {"clocks": bool(seed % 2), "rules": league_rules(chance) if seed >= 6 else None})
    while referee.view["phase"] != "final":
        seen = chance.choice([PlayContext(), BLIND, RAN, SPENT, PlayContext(("kickoff",)), PlayContext(amending=True)])
        seen = replace(seen, game_clock=later(referee.game, chance).game_clock)
        pad, offers = referee.ask("guide", seen)["pad"], referee.ask("offers", seen)
        assert {pad.lead, pad.usual, pad.naming} <= {None, *(offer.id for offer in offers)}
        assert max(len(pad.results), len(pad.steps)) <= 4
        referee.play(next_command(referee.game, chance))


def test_audibles_are_timed_only_once_they_begin():
    referee = Referee(*ON_THE_CLOCK, READY)
    assert referee.ask("clock") is None
    assert referee.play(AUDIBLES).ask("clock").name == "offense_audible"
    referee.refuses(AUDIBLES, "wrong_step").play(
        AUDIBLES | {"figures": 1}, {"type": "audible", "team": "away", "figures": 0}
    )
    referee.refuses(AUDIBLES, "wrong_step")
    Referee(*SCRIMMAGE).refuses(AUDIBLES | {"team": "away"}, "wrong_step")


def test_a_coach_can_start_the_time_to_name_a_receiver_once():
    referee = Referee(*ON_THE_CLOCK, QB)
    waiting, started = referee.ask("clock"), referee.play(STOPPED).ask("clock")
    assert (waiting.at_once, started.at_once, waiting.since != started.since) == (False, True, True)
    referee.refuses(STOPPED, "wrong_step")


def test_the_way_of_passing_can_be_put_right_but_not_the_receiver():
    referee = Referee(*SCRIMMAGE, ATTAC | {"player": "80"}).refuses(STICK | {"player": "81"}, "wrong_step")
    assert re.search("Bears #80.*medium", referee.play(referee.offer("receiver_medium").command).told)


def test_likely_figures_come_first_and_those_who_have_had_the_part_before_them():
    referee = Referee(WITH_ROSTERS, *SCRIMMAGE[1:])
    complete = referee.offer("complete").detail
    assert complete["likely"]["player"] == ["80", "81", "84", "88", "85", "89", "20", "22", "28", "34", "44"]
    assert (complete["given"], referee.offer("intercepted").detail["likely"]["defender"][0]) == ({"passer": "12"}, "21")
    referee.play(
        {"type": "pass", "result": "complete", "spot": 25, "passer": "7", "player": "3"}, STICK | {"player": "22"}
    )
    complete = referee.offer("complete").detail
    assert (complete["likely"]["player"][:2], complete["given"]) == (["3", "80"], {"player": "22", "passer": "7"})


def test_a_timeout_after_the_board_has_run_adds_no_play():
    timeout = {"type": "timeout", "team": "home"}
    Referee(*SCRIMMAGE, Football.add_context(timeout, RAN)).shows(plays_left=10, home_timeouts=2)
    assert Football.add_context(timeout, PlayContext()) == timeout
    offers = [offer for offer in Referee(*SCRIMMAGE).ask("offers", RAN) if offer.group == "timeout"]
    assert [offer.detail["note"] for offer in offers] == ["no extra play: the board has run"] * 2


def test_the_limits_cover_what_is_judged_at_each_step():
    def words(*commands):
        return str(Referee(*commands).ask("guide")["limits"])

    assert "touches the end zone or the return marker" in words(*KICKOFF)
    assert "blocker figure at tight end" in words(*SCRIMMAGE)
    assert "has been out of bounds" in words(*SCRIMMAGE, QB)
    assert "he alone pivots" in words(*SCRIMMAGE, STICK, catch("away"))

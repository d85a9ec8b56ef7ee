"""Whole random games, through a real journal, beside a replay that never restarts."""

import contextlib
import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase as HypothesisPhase
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from buzzboard.base import Malformed, Refusal, to_json
from buzzboard.game.past import find_game
from buzzboard.sports import Effect
from buzzboard.sports.football._commands import COMMANDS
from buzzboard.sports.football._corrections import why_impossible
from buzzboard.sports.football._enums import DecidedBy, Phase
from tests.rig.games import NEW_GAME, UNDO, correct
from tests.rig.random_play import league_rules, next_command, whole_game
from tests.rig.referee import Referee
from tests.rig.stores import OpenJournal

SIDES = st.sampled_from(["home", "away"])
CORRECTIONS = st.lists(
    st.one_of(
        st.tuples(st.just("phase"), st.sampled_from([phase.value for phase in Phase])),
        st.tuples(st.sampled_from(["possession", "winner", "overtime_first"]), SIDES),
        st.tuples(st.sampled_from(["quarter", "down", "plays_left", "home_timeouts"]), st.integers(-1, 6)),
        st.tuples(st.sampled_from(["ball_on", "to_go", "home_score", "away_score"]), st.integers(-1, 101)),
        st.tuples(st.just("seconds_left"), st.integers(-1, 61)),
        st.tuples(st.just("decided_by"), st.sampled_from([way.value for way in DecidedBy])),
    ),
    max_size=3,
).map(lambda fields: correct(**dict(fields)))
ANYTHING = st.fixed_dictionaries(
    {"type": st.sampled_from(sorted(set(COMMANDS) - {"new_game"}))},
    optional={"spot": st.floats(-10, 110), "team": SIDES, "good": st.booleans(), "override": st.just("why not")},
)


class Games(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.open()
        self.history = []
        """For each command that is in effect, the state before it, and its effect."""

    @initialize(league=st.none() | st.integers())
    def begin(self, league):
        # A table's running clock outlasts an undo and stops at a restart, so timed games are tested apart, below.
        football = {} if league is None else league_rules(random.Random(league))["football"] | {"counts": "plays"}
        new_game = NEW_GAME | {"clocks": True, "rules": {"football": football}}
        self.referee = Referee(new_game)
        self.standing = self.games.submit(new_game)

    def open(self):
        self.store = OpenJournal(Path(self.folder.name))
        self.journal, self.games, self.standing = self.store.journal, self.store.games, self.store.loaded

    def teardown(self):
        self.store.close()
        self.folder.cleanup()

    def enter(self, command):
        before = self.standing.game.state
        self.standing = self.games.submit(command)
        self.referee.play(command)
        self.history.append((before, self.standing.effect))

    @rule(seed=st.integers(), count=st.integers(1, 25))
    def what_is_offered_is_accepted(self, seed, count):
        chance = random.Random(seed)
        for _ in range(count):
            if self.standing.view["phase"] != "final":
                self.enter(next_command(self.standing.game, chance))
                self.the_state_is_possible()

    @rule(command=st.one_of(CORRECTIONS, ANYTHING))
    def a_refusal_changes_nothing(self, command):
        seq, before = self.journal.seq, self.standing.game
        try:
            self.enter(command)
        except (Refusal, Malformed):
            assert (self.journal.seq, self.games.load().game) == (seq, before)

    @rule()
    def what_is_forbidden_is_refused_for_the_reason_given(self):
        for offer in self.referee.ask("offers"):
            if offer.why_not and not offer.needs:
                with pytest.raises(Refusal) as refusal:
                    self.games.submit(to_json(offer.command))
                assert refusal.value.message == offer.why_not

    @precondition(lambda self: self.history)
    @rule()
    def undo_restores_exactly(self):
        expected, effect = self.history.pop()
        while effect is Effect.RESULT and self.history and self.history[-1][1] is Effect.STEP:
            expected, _ = self.history.pop()
        self.standing = self.games.submit(UNDO)
        self.referee.play(UNDO)
        assert self.standing.game.state == expected

    @rule()
    def restart(self):
        self.store.close()
        self.open()

    @rule()
    def the_report_adds_up(self):
        past = find_game(self.store.history, self.standing.game.game_id)
        assert len(past.commands) == len(self.history) + 1
        assert all(sum(row[1:-1]) == row[-1] for row in past.report.box_score[0].rows)

    @invariant()
    def the_state_is_possible(self):
        assert why_impossible(self.standing.game.state) is None

    @invariant()
    def a_restart_equals_no_restart(self):
        assert (self.standing.game.state, self.standing.game.revision) == (
            self.referee.game.state,
            self.referee.game.revision,
        )


TestGames = Games.TestCase
TestGames.settings = settings(max_examples=25, stateful_step_count=40, phases=[HypothesisPhase.generate])


@pytest.mark.parametrize("seed", range(44))
def test_every_game_ends_and_every_state_on_the_way_can_be_shown(seed):
    # One-play quarters reach overtime often.
    chance, tournament = random.Random(seed), {"football": {"plays_per_quarter": 1 if seed % 2 else 10}}
    new_game = NEW_GAME | {"clocks": True, "rules": tournament if seed < 12 else league_rules(chance)}
    played = Referee(new_game)
    commands = whole_game(played, chance)
    referee = Referee(new_game)
    for command in commands:
        before = referee.ask("game_clock")
        referee.play(command)
        assert why_impossible(referee.game.state) is None
        assert all(referee.ask("display").values())
        assert referee.ask("guide")["prompt"]
        assert referee.ask("board").practice == (referee.view["phase"] == "final")
        if clock := referee.ask("clock"):
            assert referee.game.sport.decide(referee.game.state, referee.game.parse(to_json(clock.consequence.command)))
        if before and (after := referee.ask("game_clock")):
            turned = (after.period, after.seconds_left, after.running) == (
                before.period + 1,
                after.period_seconds,
                False,
            )
            assert turned or (after.period, after.seconds_left) == (before.period, command["clock"]["seconds_left"])
            assert command["clock"]["seconds_left"] == 0 or not turned
    view = referee.view
    assert referee.game.state == played.game.state
    assert (view["winner"] is None) == (view["ties"] and view["home"]["score"] == view["away"]["score"])
    assert all(sum(row[1:-1]) == row[-1] for row in referee.report.box_score[0].rows)


@settings(max_examples=40, deadline=None, derandomize=True, phases=[HypothesisPhase.generate])
@given(seed=st.integers(), intrusions=st.lists(st.one_of(CORRECTIONS, ANYTHING), min_size=8, max_size=8))
def test_a_timed_game_stays_possible_and_undo_and_redo_keep_its_clock(seed, intrusions):
    chance = random.Random(seed)
    referee = Referee(NEW_GAME | {"rules": {"football": league_rules(chance)["football"] | {"counts": "minutes"}}})
    for intrusion in intrusions:
        for _ in range(6):
            if referee.view["phase"] != "final":
                state = referee.play(next_command(referee.game, chance)).game.state
                assert referee.play(UNDO, {"type": "redo"}).game.state == state
        with contextlib.suppress(Refusal, Malformed):
            referee.play(intrusion)
        state = referee.game.state
        assert why_impossible(state) is None
        assert not (state.time_is_up and state.time.running)
        if state.time and state.phase in (Phase.KICKOFF, Phase.SCRIMMAGE):
            referee.play({"type": "end_period", "clock": {"seconds_left": 0}})
            assert referee.view["quarter"] > state.quarter or referee.view["phase"] == "final"
            referee.play(UNDO)

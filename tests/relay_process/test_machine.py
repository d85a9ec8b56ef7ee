"""The relay's logic, with the time passed in."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from buzzboard.relay_process import WIRED, Control, Grant, StopReason, Timing
from buzzboard.relay_process._machine import LEASE_S, Machine

HOME, AWAY, STOP, TIMED = Control.HOME, Control.AWAY, Control.STOP, Control.TIMED
KICKOFF = Grant(1, "kickoff", 4000, pausable=False, timed_by_switch=True, open="open")
PLAY = Grant(2, "pass", 4000, open="open")
RESOLVE = Grant(3, "pass", 4000, timed_by_switch=True, open="open")
PRACTICE = Grant(4, open="practice", practice=True)


class Bench:
    """Steps a machine a millisecond at a time."""

    def __init__(self, grant, held=(), **timing):
        self.machine, self.ms, self.leasing = Machine(Timing(**timing)), 0, True
        self.closed = dict.fromkeys(held, True)
        self.machine.grant(grant, 0)
        self.wait(60)

    @property
    def now(self):
        return self.ms / 1000

    @property
    def stops(self):
        return [(r.run, r.reason, pytest.approx(r.elapsed_ms, abs=1.01)) for r in self.machine.reports if r.reason]

    def wait(self, ms):
        for _ in range(ms):
            if self.leasing and self.ms % 100 == 0:
                self.machine.lease(self.now, self.now)
            self.machine.read(self.closed, self.now)
            self.ms += 1
        return self

    def hold(self, control, ms, then=200):
        self.closed[control] = True
        self.wait(ms).closed[control] = False
        return self.wait(then)

    def let_go(self, control, *bounces):
        """Each bounce is how long the switch is open, and then how long it is closed again."""
        self.closed[control] = False
        for open_ms, closed_ms in bounces:
            self.wait(open_ms).hold(control, closed_ms, then=0)
        return self.wait(200)


def test_a_kickoff_lasts_4_s_from_one_press_and_the_next_press_is_the_return():
    bench = Bench(KICKOFF).hold(HOME, 50).hold(AWAY, 50).hold(TIMED, 50, then=4000).hold(AWAY, 700)
    assert bench.stops == [("kickoff", "time_up", 4000), ("open", "switch", 700)]


def test_only_stop_ends_a_kickoff_early_and_the_rest_is_kept():
    bench = Bench(KICKOFF).hold(HOME, 50, then=950).hold(STOP, 50).hold(HOME, 5000)
    assert bench.stops == [("kickoff", "stop", 1000), ("kickoff", "time_up", 3000)]
    assert not bench.machine.on


def test_a_pass_is_paused_by_its_switch_or_by_the_button():
    assert Bench(RESOLVE).hold(AWAY, 1500).hold(HOME, 3000).stops == [
        ("pass", "switch", 1500),
        ("pass", "time_up", 2500),
    ]
    bench = Bench(PLAY).hold(TIMED, 50, then=950).hold(TIMED, 50).hold(TIMED, 50, then=3500).hold(TIMED, 50)
    assert bench.stops == [("pass", "switch", 1000), ("pass", "time_up", 3000)]
    assert bench.machine.refused == "none_due"


def test_an_open_run_is_capped():
    assert Bench(PLAY, cap_ms=2000).hold(HOME, 5000).stops == [("open", "cap", 2000)]


def test_press_on_press_off():
    assert Bench(PLAY, toggle=True).hold(HOME, 50, then=450).hold(AWAY, 50, then=450).hold(HOME, 50).stops == [
        ("open", "switch", 1000)
    ]


def test_the_first_press_owns_the_run():
    bench = Bench(PLAY)
    bench.closed[HOME] = True
    assert bench.wait(50).hold(AWAY, 50).machine.on


def test_the_relays_own_delays_are_made_up_for():
    bench = Bench(KICKOFF, lag_ms=6).hold(HOME, 50, then=4100)
    start, stop = bench.machine.reports
    assert (stop.at - start.at, stop.elapsed_ms) == (pytest.approx(4.006, abs=0.0011), pytest.approx(4000, abs=1.01))


def test_a_bouncing_tap_gives_one_run():
    bench = (
        Bench(PLAY)
        .hold(HOME, 2, then=1)
        .hold(HOME, 1, then=2)
        .hold(HOME, 300, then=2)
        .hold(HOME, 3, then=8)
        .hold(HOME, 7)
    )
    assert len(bench.stops) == 1


WORN = pytest.mark.parametrize(
    "bounces",
    [[(8, 8)], [(8, 13)], [(45, 30)], [(8, 10)] * 12, [(8, 3)] * 12 + [(8, 13)]],
    ids=["short", "long", "late", "again and again", "after chatter"],
)


@WORN
@pytest.mark.parametrize(("control", "toggle"), [(HOME, True), (AWAY, True), (TIMED, True), (TIMED, False)])
def test_a_worn_switchs_release_neither_starts_a_run_nor_ends_one(control, toggle, bounces):
    bench = Bench(PLAY, toggle=toggle)
    assert bench.hold(control, 300, then=0).let_go(control, *bounces).machine.on
    assert not bench.hold(control, 300, then=0).let_go(control, *bounces).machine.on
    assert len(bench.machine.reports) == 2


@WORN
@pytest.mark.parametrize("toggle", [False, True])
@pytest.mark.parametrize("control", WIRED)
def test_a_worn_switch_that_is_let_go_once_a_kickoff_is_due_does_not_run_it(control, toggle, bounces):
    bench = Bench(PLAY, toggle=toggle)
    bench.closed[control] = True
    bench.wait(300).machine.grant(KICKOFF, bench.now, 4000)
    bench.wait(300).let_go(control, *bounces)
    assert "kickoff" not in [report.run for report in bench.machine.reports]
    bench.closed[HOME] = True
    assert bench.wait(7).machine.on, "an honest press takes only the debounce"


def test_stop_counts_even_when_it_bounces():
    bench = Bench(KICKOFF).hold(STOP, 100, then=8)
    bench.machine.start(bench.now)
    assert [reason for _, reason, _ in bench.hold(STOP, 8).stops] == ["stop"]


def test_a_start_that_waited_in_a_frozen_table_starts_nothing():
    bench = Bench(KICKOFF)
    ticket, bench.leasing = bench.machine.status().ticket, False
    bench.wait(1000).machine.lease(bench.now, bench.now)
    assert bench.machine.start(bench.now, ticket) == "stale_grant"


@pytest.mark.parametrize(("delay", "length"), [(10, 1), (300, 1), (300, 4), (20, 60), (90, 500)])
def test_a_spike_as_the_motor_turns_off_restarts_nothing(delay, length):
    assert len(Bench(PLAY).hold(HOME, 300, then=delay).hold(AWAY, length).stops) == 1


def test_a_switch_held_across_a_start_up_or_a_grant_must_be_released():
    bench = Bench(PLAY, held=[HOME]).wait(500)
    assert not bench.machine.reports
    bench.hold(HOME, 1).closed[HOME] = True
    assert bench.wait(20).machine.on
    bench.machine.grant(KICKOFF, bench.now, 4000)
    assert bench.wait(500).stops == [("open", "command", 15)]
    assert not bench.machine.on


def test_a_lapsed_lease_stops_the_board_and_a_new_one_restarts_nothing():
    bench = Bench(KICKOFF).hold(HOME, 50, then=31)
    bench.leasing, bench.closed[HOME] = False, True
    assert not bench.wait(500).machine.on
    bench.leasing = True
    assert [reason for _, reason, _ in bench.wait(500).stops] == ["lease_lapsed"]
    assert not bench.machine.on


def test_a_lease_that_sat_in_the_pipe_is_worthless():
    machine = Bench(KICKOFF).machine
    machine.lease(sent=1, now=5)
    assert machine.start(5) == "no_lease"


@pytest.mark.parametrize(
    ("grant", "held", "why"),
    [
        (Grant(), (), "none_due"),
        (Grant(1, "kickoff", 4000, timed_by_switch=True, locked=True), (), "locked"),
        (KICKOFF, [STOP], "stop_held"),
    ],
)
@pytest.mark.parametrize("control", [HOME, TIMED])
def test_a_wired_switch_and_the_screen_get_the_same_answer(grant, held, why, control):
    bench = Bench(grant, held).hold(control, 50)
    assert (bench.machine.refused, bench.machine.start(bench.now), bench.machine.press("a", bench.now)) == (
        why,
        why,
        why,
    )


def test_per_coach_switches():
    bench = Bench(Grant(1, open="open", switches=(AWAY,))).hold(HOME, 100)
    assert (bench.machine.refused, bench.hold(AWAY, 100).stops) == ("not_your_switch", [("open", "switch", 100)])


def test_the_screens_switch_lets_go_when_its_page_goes_quiet():
    bench = Bench(PLAY)
    bench.machine.press("a", bench.now)
    bench.wait(300).machine.hold("a", bench.now)
    bench.wait(300).machine.hold("another page", bench.now)
    assert bench.wait(300).stops == [("open", "page_quiet", 750)]
    bench.machine.hold("a", bench.now)
    assert not bench.machine.on


def test_a_press_that_its_release_overtook_starts_nothing():
    bench = Bench(PLAY)
    ticket = bench.machine.status().ticket
    bench.machine.release("a", bench.now)
    assert bench.machine.press("a", bench.now, ticket) == "stale_grant"


def test_a_practice_run_needs_no_game_and_any_switch_stops_it():
    bench = Bench(PRACTICE)
    assert (Bench(PLAY).machine.practice(500, 0.02), bench.machine.practice(500, bench.now)) == ("game_on", None)
    assert bench.wait(195).hold(AWAY, 50).stops == [("practice", "switch", 200)]


class AnyOrder(RuleBasedStateMachine):
    """The test tracks the limits itself, independently of the machine."""

    CAP_S = 1.5

    def __init__(self):
        super().__init__()
        self.now, self.closed, self.stop_since = 0.0, {}, None
        self.machine = Machine(Timing(self.CAP_S * 1000))
        self.machine.read({}, -1)
        self.machine.read({}, 0)
        self.grant, self.leased_at, self.timed_s = Grant(), -9, 0.0

    @rule(steps=st.integers(1, 12), step=st.sampled_from([0.001, 0.006, 0.05, 0.2]), leasing=st.booleans())
    def time_passes(self, steps, step, leasing):
        for _ in range(steps):
            if self.machine.status().timed:
                self.timed_s += min(self.now + step, self.machine.deadline) - self.now
            self.now += step
            self.machine.read(self.closed, self.now)
            self.safe()
            if leasing:
                self.lease()

    @rule()
    def lease(self):
        was_on = self.machine.on
        self.machine.lease(self.now, self.now)
        self.leased_at = self.now
        assert was_on or not self.machine.on

    @rule(control=st.sampled_from(WIRED))
    def flip(self, control):
        self.closed[control] = not self.closed.get(control)
        self.machine.read(self.closed, self.now)
        if control is STOP:
            self.stop_since = self.now if self.closed[STOP] else None

    @rule(
        timed=st.booleans(),
        open_=st.booleans(),
        flags=st.tuples(st.booleans(), st.booleans()),
        locked=st.sampled_from([False, False, True]),
    )
    def new_grant(self, timed, open_, flags, locked):
        self.grant = Grant(
            self.grant.id + 1, "pass" if timed else None, 600 * timed, *flags, "open" if open_ else None, locked=locked
        )
        self.machine.grant(self.grant, self.now, self.grant.timed_ms)
        self.timed_s = 0
        assert not self.machine.on

    @rule()
    def stop(self):
        ticket = self.machine.status().ticket
        self.machine.stop(StopReason.STOP, self.now)
        assert self.machine.start(self.now, ticket) == "stale_grant"
        assert not self.machine.on

    @rule(action=st.sampled_from(["start", "press", "hold", "release"]))
    def screen(self, action):
        getattr(self.machine, action)(*([] if action == "start" else ["page"]), self.now)

    @invariant()
    def safe(self):
        status = self.machine.status()
        assert self.timed_s <= self.grant.timed_ms / 1000 + 1e-6
        if self.machine.on:
            assert status.run in (self.grant.timed, self.grant.open)
            assert not self.grant.locked
            assert self.now <= self.leased_at + LEASE_S
            assert self.now <= status.started + self.CAP_S
            assert self.stop_since is None or self.now - self.stop_since < 0.0051


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(max_examples=150, stateful_step_count=60)

from decimal import Decimal
from statistics import correlation, fmean, stdev

import pytest

from buzzboard.rulesets.ruleset import built_in
from buzzboard.scale._simulated import Cell
from buzzboard.scale.formats import FORMATS
from buzzboard.scale.state import Scale
from buzzboard.system.serial_ports import PortStatus

EMPTY = [0] * 12


class Pan:
    """A scale that is fed ten lines a second."""

    def __init__(self, name="plain"):
        self.scale, self.name, self.now, self.weights = Scale(Decimal(20)), name, 0, []
        self.scale.feed(PortStatus(None), 0)

    def show(self, *runs, layout="{:.3f} g"):
        for value in (value for run in runs for value in run):
            self.now += 0.1
            line = layout.format(value) if isinstance(value, int | float) else value
            readings = [FORMATS[self.name].decode(line)] if line else []
            self.weights += [float(weighing.grams) for weighing in self.scale.feed(readings, self.now)]
        return self

    @property
    def state(self):
        return self.scale.condition(self.now)[0]

    @property
    def advice(self):
        return self.scale.condition(self.now)[1]


def test_one_weight_for_each_placing():
    assert Pan().show(EMPTY, [1.1, 2.9], [3.3] * 60, [0] * 4, [3.31] * 12).weights == [3.3, 3.31]


@pytest.mark.parametrize(
    "upset",
    [[9, 0, -2, 4], [150] * 20, [5 + 0.2 * (n % 3) for n in range(30)], [3.3] * 5, [-3.3] * 20, ["~~~~~~~~g"] * 20],
)
def test_a_bump_a_finger_or_a_negative_weight_gives_none(upset):
    assert Pan().show(EMPTY, upset, EMPTY).weights == []


def test_a_bump_under_a_weighed_figure_does_not_weigh_it_again():
    assert Pan().show(EMPTY, [3.2] * 12, [6, 0, 0.02, 5, -1], [3.2] * 20).weights == [3.2]


@pytest.mark.parametrize("layout", ["{:.3f} g", "{:.2f} g"])
@pytest.mark.parametrize("slope", [0.002, -0.002])
def test_a_drifting_reading_with_a_spike_gets_no_verdict_until_it_is_still(layout, slope):
    drift = [3.2 + slope * n + 0.5 * (n == 23) for n in range(60)]
    pan = Pan().show(EMPTY, drift, layout=layout)
    assert pan.weights == []
    assert pan.show([drift[-1]] * 25, layout=layout).weights == [pytest.approx(drift[-1], abs=0.01)]


def test_the_zero_is_tracked_until_it_has_moved_too_far():
    pan = Pan().show(EMPTY, [0.06] * 30, [3.36] * 12)
    assert pan.weights == [pytest.approx(3.3, abs=0.001)]
    assert pan.show([0.2] * 12).state == "needs_zero"
    assert len(pan.show([3.4] * 12, [0.2] * 12).weights) == 1
    assert pan.scale.weigher.rezero()
    assert pan.show([3.4] * 12).weights[1:] == [3.2]


@pytest.mark.parametrize("empty_lines", [3, 4, 12])
def test_the_first_touch_of_a_figure_is_not_taken_into_the_zero(empty_lines):
    assert Pan().show([0] * empty_lines, [0.028, 1.1, 2.9], [3.31] * 12).weights == [3.31]


def test_a_figure_that_was_there_before_the_port_opened_is_not_weighed():
    assert Pan().show([3.3] * 30).weights == []


QUIET = [""] * 20
LAYOUTS = {
    "and": "ST,{:+09.2f}  g",
    "mt-sics": "S S {:10.2f} g",
    "ohaus": "{:11.2f} g    ",
    "ohaus-scout-pro": "{:11.2f} g    ",
    "kern": "{:12.2f} g  ",
    "kern-kcp": "S S {:10.2f} g",
    "sbi": "+ {:8.2f} g  ",
}
each_balance = pytest.mark.parametrize(("name", "layout"), LAYOUTS.items())


def test_a_balance_that_judges_stillness_is_believed_after_three_lines():
    pan = Pan("and").show(["ST,+00000.00  g"], ["US,+00003.20  g"] * 30, ["ST,+00003.25  g", "US,+00003.30  g"])
    assert pan.show(["ST,+00003.30  g"] * 2, QUIET).weights == []
    assert pan.show(["ST,+00003.30  g"] * 3).weights == [3.3]


@each_balance
def test_one_line_is_enough_from_a_balance_that_prints_once(name, layout):
    pan = Pan(name).show([0], QUIET, [3.35], QUIET, [0], [""] * 8, [12.5, 12.5], QUIET, layout=layout)
    assert pan.weights == [3.35, 12.5]


@each_balance
@pytest.mark.parametrize("before", [[0], EMPTY, EMPTY + QUIET * 3, [0, *[""] * 9] * 3])
def test_one_line_is_never_enough_from_a_stream(name, layout, before):
    pan = Pan(name).show(before, [2], QUIET * 2, layout=layout)
    assert (pan.weights, pan.state) == ([], "silent")
    assert "overloaded" in pan.advice


def test_a_balance_may_be_changed_from_streaming_to_printing_once():
    assert Pan("and").show(EMPTY, QUIET, [0], QUIET, [3.2], QUIET, layout=LAYOUTS["and"]).weights == [3.2]


@each_balance
@pytest.mark.parametrize("grams", [3.35, 13.25])
def test_a_lone_line_that_lost_any_character_is_not_weighed(name, layout, grams):
    whole = layout.format(grams)
    for at in range(len(whole)):
        pan = Pan(name).show([0], QUIET, [whole[:at] + whole[at + 1 :]], QUIET, layout=layout)
        assert pan.weights == []
        assert pan.show([0], QUIET, [whole], QUIET, layout=layout).weights == [grams]


@each_balance
def test_a_streamed_line_that_lost_its_last_digit_is_not_the_weight(name, layout):
    cut = layout.format(3.32).replace("3.32", "3.3")
    assert Pan(name).show(EMPTY, [3.32, 3.32, cut], [3.32] * 3, layout=layout).weights == [3.32]


@pytest.mark.parametrize(("name", "line"), [("mt-sics", "S I"), ("kern-kcp", "S I"), ("and", "EC,E02")])
def test_a_busy_balance_is_no_fault(name, line):
    assert Pan(name).show([line] * 40).state == "busy"


def test_the_advice_follows_the_pan():
    pan = Pan("and")
    for line, words in (("ST,+00000.00  g", "Ready"), ("ST,+00003.3  g", "damaged"), ("ST,+00003.35  g", "Lift")):
        assert words in pan.show([line], QUIET).advice


def test_a_refused_zero_is_shown_long_enough_to_read():
    pan = Pan("mt-sics").show(EMPTY, ["Z I"], [0] * 30, layout=LAYOUTS["mt-sics"])
    assert (pan.state, "did not zero" in pan.advice) == ("ready", True)
    assert pan.show([0] * 30, layout=LAYOUTS["mt-sics"]).advice == Pan().show(EMPTY).advice


@pytest.mark.parametrize("name", FORMATS)
def test_lines_with_no_unit_are_named_and_shown(name):
    pan = Pan(name).show(["+    3.210   "] * 40)
    assert (pan.state, "no unit" in pan.advice) == ("unreadable", True)
    assert pan.advice.endswith(" + 3.210")


def test_a_pan_that_is_long_unsteady_is_not_called_unreadable():
    pan = Pan("kern").show(EMPTY, ["       3.21    "] * 40, layout=LAYOUTS["kern"])
    assert (pan.state, "not still" in pan.advice) == ("ready", True)


@pytest.mark.parametrize("line", ["\x1b[2J\x00" * 20, "Error \x07" + "x" * 150, "9" * 161])
def test_a_line_is_shown_printable_and_short(line):
    advice = Pan().show([line] * 40).advice
    assert advice.isprintable()
    assert len(advice) < 170


def test_too_coarse_a_unit_gives_no_verdict():
    pan = Pan().show(["0.00 oz"] * 12, ["0.11 oz"] * 12)
    assert (pan.weights, pan.state) == ([], "too_coarse")


@pytest.mark.parametrize(
    ("line", "words"),
    [("", "sends nothing"), ("x\x01y", "baud rate"), ("12 pcs", "'pcs'"), ("Error 5", "'Error 5'")],
)
def test_a_scale_in_trouble_says_what_to_check(line, words):
    assert words in Pan().show([line] * 40).advice


@pytest.mark.parametrize(
    ("grams", "resolution", "verdict"),
    [("3.304", "0.01", "pass"), ("3.305", "0.01", "fail"), ("3.349", "0.1", "pass"), ("3.35", "0.1", "fail")],
)
def test_the_verdict_is_on_the_rounded_reading(grams, resolution, verdict):
    rules = built_in().overridden({"inspection": {"resolution_grams": resolution}}).inspection
    assert rules.verdict(Decimal(grams)) == verdict


def test_the_simulated_cell_is_as_noisy_as_a_real_one():
    runs = [[cell.sample(1) for _ in range(400)] for cell in map(Cell, range(30))]
    assert fmean(map(stdev, runs)) == pytest.approx(0.0069, rel=0.12)
    assert fmean(correlation(run[1:], run[:-1]) for run in runs) == pytest.approx(0.82, abs=0.04)
    assert fmean(stdev(fmean(run[n : n + 10]) for n in range(0, 400, 10)) for run in runs) == pytest.approx(
        0.0059, rel=0.12
    )


def test_a_load_that_settles_above_its_verdict_is_called_out():
    pan = Pan("and").show([0] * 5, [1.2] * 3, [3.9] * 5, layout="ST,{:+09.2f}  g")
    assert (pan.weights, pan.state) == ([1.2], "heavier")


def test_one_odd_line_does_not_become_the_zero():
    assert Pan("and").show([0] * 5, [0.09], [3.38] * 5, layout="ST,{:+09.2f}  g").weights == [3.38]

"""Other tests pass in shorter intervals, so these hold the ones that users get."""

from dataclasses import asdict

from buzzboard.system.intervals import DEFAULT_INTERVALS


def test_stop_and_closing_wait_as_long_as_the_page_on_safety_says():
    assert (DEFAULT_INTERVALS.relay_stop_s, DEFAULT_INTERVALS.relay_close_s) == (2, 8)


def test_the_feed_and_the_scale_wait_as_long_as_their_pages_say():
    usual = DEFAULT_INTERVALS
    assert (2 * usual.broker_answer_s, usual.resubscribe_s, usual.desk_repeat_s, usual.scale_silent_s) == (10, 3, 3, 3)


def test_a_pico_with_no_scale_has_time_for_its_first_line():
    assert DEFAULT_INTERVALS.pico_first_line_s > 2 * 1.5


def test_subscribers_have_several_tries_to_return_before_events_flow_again():
    assert DEFAULT_INTERVALS.resubscribe_s >= 4 * DEFAULT_INTERVALS.reconnect_s


def test_none_spins_and_none_keeps_a_coach_waiting_long():
    assert {name: seconds for name, seconds in asdict(DEFAULT_INTERVALS).items() if not 0.5 <= seconds <= 8} == {}

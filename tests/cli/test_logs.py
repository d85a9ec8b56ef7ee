from buzzboard.cli._logs import WINDOW_S, RepeatLimit

NOISY, QUIET = ("a.py", 1), ("a.py", 2)


def test_a_line_is_repeated_five_times_a_minute_and_then_says_what_was_left_out():
    limit = RepeatLimit()
    remarks = [limit.admit(NOISY, "Lost", tick / 100) for tick in range(1000)]
    assert (remarks[:4], bool(remarks[4]), set(remarks[5:])) == ([""] * 4, True, {None})
    assert (limit.admit(NOISY, "Found", 10), limit.admit(QUIET, "Lost", 10)) == ("", "")
    assert "995" in limit.admit(NOISY, "Lost", WINDOW_S)
    assert (limit.admit(NOISY, "Lost", WINDOW_S + 1), limit.admit(QUIET, "Lost", 3 * WINDOW_S)) == ("", "")


def test_lines_that_all_differ_cannot_flood_it_either():
    limit = RepeatLimit()
    assert sum(limit.admit(NOISY, f"Client {number}", 0) is not None for number in range(1000)) == 30

from buzzboard.cli._logs import BURST, WINDOW_S, RepeatLimit


def test_each_source_of_lines_is_limited_by_itself_and_says_what_was_left_out():
    limit, noisy, quiet = RepeatLimit(), ("a.py", 1), ("a.py", 2)
    remarks = [limit.admit(noisy, tick / 100) for tick in range(1000)]
    assert (remarks[: BURST - 1], set(remarks[BURST:])) == ([""] * (BURST - 1), {None})
    assert "left out" in remarks[BURST - 1]
    assert limit.admit(quiet, 10) == ""
    assert f"{1000 - BURST} more" in limit.admit(noisy, WINDOW_S)
    assert (limit.admit(noisy, WINDOW_S + 1), limit.admit(quiet, 3 * WINDOW_S)) == ("", "")

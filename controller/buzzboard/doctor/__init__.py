"""Checks a table's parts, and says how to mend what it finds.

`buzzboard doctor` opens each part itself. The Settings page has the running table's own parts judged instead, by the
same checks.
"""

from buzzboard.doctor._board import check_relay, check_timing
from buzzboard.doctor._finding import Finding, Level
from buzzboard.doctor._parts import NO_SCALE, check_disk, judge_hall_link, judge_own_broker, judge_scale, judge_settings
from buzzboard.doctor._running import check_running_table

__all__ = [
    "NO_SCALE",
    "Finding",
    "Level",
    "check_disk",
    "check_relay",
    "check_running_table",
    "check_timing",
    "judge_hall_link",
    "judge_own_broker",
    "judge_scale",
    "judge_settings",
]

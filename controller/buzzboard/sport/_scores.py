"""Points by period."""

from collections.abc import Sequence


def with_points(by_period: Sequence[int], period: int, points: int) -> tuple[int, ...]:
    """Periods count from 1. Points that are taken away come off this period first, then off the latest others."""
    totals = [*by_period, *[0] * (period - len(by_period))]
    for index in (period - 1, *reversed(range(len(totals)))):
        moved = max(points, -totals[index])
        totals[index] += moved
        points -= moved
    return tuple(totals)

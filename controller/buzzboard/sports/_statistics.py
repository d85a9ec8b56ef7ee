"""A game's statistics as data, to be added up over a season. The names of the totals depend on the sport."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from buzzboard.base import MAX_MESSAGE_BYTES, write_json

MAX_STATISTICS_BYTES = MAX_MESSAGE_BYTES // 2
"""Statistics are sent in the message that reports a final, which must stay small enough for the desk to accept."""
_TRIMMED_NAME_LENGTH = 20


class FigureStatistics(TypedDict):
    number: str
    name: str | None
    totals: dict[str, int]
    """A missing total is 0."""


class TeamStatistics(TypedDict):
    totals: dict[str, int]
    """These include plays that were entered with no figure's number. A missing total is 0."""
    figures: list[FigureStatistics]


class Statistics(TypedDict):
    home: TeamStatistics
    away: TeamStatistics


def fit_size_limit(statistics: Statistics) -> Statistics:
    """Fit the size limit by shortening names, then dropping the least active figures. Team totals always stay."""
    home, away = statistics["home"], statistics["away"]
    max_figures = max(len(home["figures"]), len(away["figures"]))
    while len(write_json(statistics).encode()) > MAX_STATISTICS_BYTES:
        statistics = {"home": _trimmed(home, max_figures), "away": _trimmed(away, max_figures)}
        max_figures = max_figures * 3 // 4
    return statistics


def _trimmed(team: TeamStatistics, max_figures: int) -> TeamStatistics:
    busiest = sorted(team["figures"], key=lambda figure: -sum(map(abs, figure["totals"].values())))[:max_figures]
    figures = [figure | {"name": figure["name"] and figure["name"][:_TRIMMED_NAME_LENGTH]} for figure in busiest]
    return {"totals": team["totals"], "figures": figures}


def with_points(by_period: Sequence[int], period: int, points: int) -> tuple[int, ...]:
    """Add points to a period (counted from 1). Negative points come off it first, then off the latest others."""
    totals = [*by_period, *[0] * (period - len(by_period))]
    for index in (period - 1, *reversed(range(len(totals)))):
        moved = max(points, -totals[index])
        totals[index] += moved
        points -= moved
    return tuple(totals)

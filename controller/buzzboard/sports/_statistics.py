"""A game's sums as data, for adding up over a season. The names of the totals depend on the sport."""

from collections.abc import Iterator, Sequence

from typing_extensions import TypedDict

from buzzboard.base import MAX_MESSAGE_BYTES, write_json

MAX_STATISTICS_BYTES = MAX_MESSAGE_BYTES // 2
"""They travel in a final's message, which must never be too large to be heard."""
_CUT_NAME = 20


class FigureStatistics(TypedDict):
    number: str
    name: str | None
    totals: dict[str, int]
    """One that is missing is 0."""


class TeamStatistics(TypedDict):
    totals: dict[str, int]
    """They include the plays for which no figure's number was given. One that is missing is 0."""
    figures: list[FigureStatistics]


class Statistics(TypedDict):
    home: TeamStatistics
    away: TeamStatistics


def within_limit(statistics: Statistics) -> Statistics:
    """Long names give way first, and then the figures that did least. The teams' totals always stay."""
    return next(it for it in _ever_smaller(statistics) if len(write_json(it).encode()) <= MAX_STATISTICS_BYTES)


def _ever_smaller(statistics: Statistics) -> Iterator[Statistics]:
    yield statistics
    home, away = statistics["home"], statistics["away"]
    most = max(len(home["figures"]), len(away["figures"]))
    while True:
        yield {"home": _cut(home, most), "away": _cut(away, most)}
        most = most * 3 // 4


def _cut(team: TeamStatistics, most: int) -> TeamStatistics:
    busiest = sorted(team["figures"], key=lambda figure: -sum(map(abs, figure["totals"].values())))[:most]
    figures = [
        FigureStatistics(number=it["number"], name=it["name"] and it["name"][:_CUT_NAME], totals=it["totals"])
        for it in busiest
    ]
    return {"totals": team["totals"], "figures": figures}


def with_points(by_period: Sequence[int], period: int, points: int) -> tuple[int, ...]:
    """Periods count from 1. Points that are taken away come off this period first, then off the latest others."""
    totals = [*by_period, *[0] * (period - len(by_period))]
    for index in (period - 1, *reversed(range(len(totals)))):
        moved = max(points, -totals[index])
        totals[index] += moved
        points -= moved
    return tuple(totals)

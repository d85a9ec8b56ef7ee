"""Adds up box scores. A figure is known by its team and its number."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from typing_extensions import TypedDict

from buzzboard.base import count
from buzzboard.league.rules import Match, Tournament
from buzzboard.sports import Statistics, TeamStatistics


class BoxScore(TypedDict):
    """One final's statistics. The names and the sides are its table's, which may not be the desk's."""

    journal_id: str | None
    teams: list[str]
    scores: list[int]
    statistics: Statistics


@dataclass(slots=True)
class FigureSums:
    name: str | None = None
    totals: Counter[str] = field(default_factory=Counter)


@dataclass(slots=True)
class TeamSums:
    totals: Counter[str] = field(default_factory=Counter)
    figures: defaultdict[str, FigureSums] = field(default_factory=lambda: defaultdict(FigureSums))
    games: dict[str, Mapping[str, int]] = field(default_factory=dict)
    """Its totals in each match that has a box score, by the match's key."""

    def add(self, match: Match, played: TeamStatistics) -> None:
        self.games[match.key] = played["totals"]
        self.totals.update(played["totals"])
        for line in played["figures"]:
            figure = self.figures[line["number"]]
            figure.name = line["name"] or figure.name
            figure.totals.update(line["totals"])


@dataclass(frozen=True, slots=True)
class Sums:
    teams: Mapping[str, TeamSums]
    """Those that have a box score."""
    games: int
    without_box_score: int


def counted_matches(state: Tournament) -> list[Match]:
    """Those with a score that stands, whether or not a table kept their box score."""
    return [match for match in state.matches if match.decided and match.result and match.result.has_score]


def is_of(box_score: BoxScore, match: Match, state: Tournament) -> bool:
    return bool(_by_team(box_score, match, state))


def _by_team(box_score: BoxScore, match: Match, state: Tournament) -> dict[str, TeamStatistics]:
    """Under the desk's names. It is empty unless the teams and the score are the match's."""
    assert match.result
    names = [name if name in match.teams else state.entered_as(name) for name in box_score["teams"]]
    result = {match.home: match.result.home_score, match.away: match.result.away_score}
    if dict(zip(names, box_score["scores"], strict=True)) != result:
        return {}
    return dict(zip(names, (box_score["statistics"]["home"], box_score["statistics"]["away"]), strict=True))


def summed(state: Tournament, box_scores: Mapping[str, BoxScore]) -> Sums:
    """`box_scores` are by the keys of their matches."""
    teams: defaultdict[str, TeamSums] = defaultdict(TeamSums)
    matches, games = counted_matches(state), 0
    for match in matches:
        if match.key in box_scores and (played := _by_team(box_scores[match.key], match, state)):
            games += 1
            for name, statistics in played.items():
                teams[name].add(match, statistics)
    return Sums(dict(teams), games, len(matches) - games)


def coverage(games: int, without_box_score: int) -> str:
    """What the totals are summed from, in words."""
    sentences = [f"From the box scores of {count(games, 'game')}."] if games else []
    if without_box_score:
        have, they = ("has", "it is") if without_box_score == 1 else ("have", "they are")
        lacking = f"{count(without_box_score, 'game')} {have} no box score (from paper, or an older table)"
        sentences.append(f"{lacking}, so {they} not counted here.")
    return " ".join(sentences) or "No game has been played yet."

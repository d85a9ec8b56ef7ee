"""What there are leaders of, and the figures and teams in order. Equal totals share a rank, as in 1, 2, 2, 4."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from typing_extensions import TypedDict

from buzzboard.base import count, name_key, ordinal
from buzzboard.league.rules import Match, Outline, Tournament, outline
from buzzboard.sports import Sheet, Statistics, TeamStatistics
from buzzboard.sports.football import Total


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


TOP = 10
Rows = list[Sequence[str | int]]


@dataclass(frozen=True, slots=True)
class Category:
    title: str
    columns: Mapping[Total, str]
    """The first decides the ranks."""

    @property
    def ranked_by(self) -> Total:
        return next(iter(self.columns))

    def values(self, totals: Mapping[str, int]) -> list[int]:
        return [totals.get(total, 0) for total in self.columns]


CATEGORIES = (
    Category("Rushing", {Total.RUSH_YARDS: "Yards", Total.RUSHES: "Rushes"}),
    Category(
        "Passing",
        {Total.PASS_YARDS: "Yards", Total.COMPLETED: "Comp", Total.PASSES: "Att", Total.INTERCEPTED: "Int"},
    ),
    Category("Receiving", {Total.CATCH_YARDS: "Yards", Total.CATCHES: "Catches"}),
    Category("Scoring", {Total.POINTS: "Points", Total.TOUCHDOWNS: "TD", Total.FIELD_GOALS: "FG"}),
    Category("Sacks", {Total.SACKS: "Sacks"}),
    Category("Interceptions", {Total.INTERCEPTIONS: "Int"}),
)


@dataclass(frozen=True, slots=True)
class Line:
    """A figure's, or with no number a team's."""

    team: str
    totals: Mapping[str, int]
    number: str = ""
    name: str | None = None

    @property
    def figure(self) -> str:
        return f"#{self.number} {self.name or ''}".strip()


class Ranking(TypedDict):
    figures: Sheet
    also: str | None
    """Tells of a rank that is shared by too many to list."""
    teams: Sheet


class Leaders(TypedDict):
    tournament: Outline
    teams: list[str]
    games: int
    """How many box scores were summed."""
    without_box_score: int
    coverage: str
    """Those two in words."""
    rankings: list[Ranking]


def figure_lines(sums: Sums, teams: Iterable[str]) -> list[Line]:
    """By team, and then by number."""
    return [
        Line(team, figure.totals, number, figure.name)
        for team in sorted(teams, key=name_key)
        for number, figure in sorted(sums.teams[team].figures.items(), key=lambda it: int(it[0]))
    ]


def team_lines(sums: Sums) -> list[Line]:
    return [Line(team, sums.teams[team].totals) for team in sorted(sums.teams, key=name_key)]


def ranked(lines: Iterable[Line], category: Category) -> list[tuple[int, Line]]:
    """A figure that has had no part in the category is left out."""
    total = category.ranked_by
    taking_part = (line for line in lines if not line.number or any(category.values(line.totals)))
    ranks: dict[int, int] = {}
    return [
        (ranks.setdefault(line.totals.get(total, 0), place), line)
        for place, line in enumerate(sorted(taking_part, key=lambda line: -line.totals.get(total, 0)), 1)
    ]


def leaders(state: Tournament, sums: Sums, top: int | None = TOP) -> Leaders:
    """`top` is the last rank of figures that is listed. Every team is."""
    figures, teams = figure_lines(sums, sums.teams), team_lines(sums)
    rankings = []
    for category in CATEGORIES:
        listed, also = _best(ranked(figures, category), category, top)
        columns = tuple(category.columns.values())
        by_figure: Rows = [(rank, it.figure, it.team, *category.values(it.totals)) for rank, it in listed]
        by_team: Rows = [
            (rank, it.team, len(sums.teams[it.team].games), *category.values(it.totals))
            for rank, it in ranked(teams, category)
        ]
        rankings.append(
            Ranking(
                figures=Sheet(category.title, ("#", "Figure", "Team", *columns), by_figure),
                also=also,
                teams=Sheet(category.title, ("#", "Team", "Games", *columns), by_team),
            )
        )
    return {
        "tournament": outline(state),
        "teams": sorted((team.name for team in state.teams), key=name_key),
        "games": sums.games,
        "without_box_score": sums.without_box_score,
        "coverage": coverage(sums.games, sums.without_box_score),
        "rankings": rankings,
    }


def _best(
    places: Sequence[tuple[int, Line]], category: Category, top: int | None
) -> tuple[Sequence[tuple[int, Line]], str | None]:
    """Those who share a rank are listed all together or not at all."""
    best = [(rank, line) for rank, line in places if top is None or rank <= top]
    if top is None or len(best) <= 2 * top:
        return best, None
    rank, line = best[-1]
    each = line.totals.get(category.ranked_by, 0)
    return best[: rank - 1], f"{len(best) - rank + 1} figures share {ordinal(rank)} place, with {each} each."

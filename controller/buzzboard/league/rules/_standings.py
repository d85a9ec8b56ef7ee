"""The standings after the seeding games or in a season, with the tiebreaker that decided each place."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, zip_longest

from buzzboard.league.rules._state import BYE, Stage, Tournament


class Criterion(StrEnum):
    WINS = "wins"
    PERCENTAGE = "percentage"
    WINS_LESS_LOSSES = "wins less losses"
    HEAD_TO_HEAD = "head to head"
    DIVISION_GAMES = "division games"
    POINT_DIFFERENCE = "point difference"
    POINTS_ALLOWED = "points allowed"
    LOTS = "lots"
    WITHDRAWN = "withdrawn"


_LAST_CRITERIA = (Criterion.POINT_DIFFERENCE, Criterion.POINTS_ALLOWED, Criterion.LOTS)
_TOURNAMENT_CRITERIA = (Criterion.WINS, Criterion.HEAD_TO_HEAD, *_LAST_CRITERIA)
_SEASON_CRITERIA = (
    *(Criterion.PERCENTAGE, Criterion.WINS_LESS_LOSSES, Criterion.HEAD_TO_HEAD, Criterion.DIVISION_GAMES),
    *_LAST_CRITERIA,
)
_CRITERION_LABELS = {
    Criterion.PERCENTAGE: "winning percentage",
    Criterion.HEAD_TO_HEAD: "head to head among the level teams",
    Criterion.DIVISION_GAMES: "wins less losses within their division",
    Criterion.POINTS_ALLOWED: "fewest points allowed",
}


@dataclass(frozen=True, slots=True)
class Place:
    team: str
    wins: int
    losses: int
    points_for: int
    points_against: int
    decided_by: Criterion
    ties: int
    percentage: float
    """The winning percentage, from 0 to 1. A tie counts as half a win."""
    division: str | None
    place: int
    """The team's place within its division, from 1."""


def _criteria(state: Tournament) -> tuple[Criterion, ...]:
    if not state.is_season:
        return _TOURNAMENT_CRITERIA
    has_divisions = any(team.division for team in state.teams)
    return tuple(rule for rule in _SEASON_CRITERIA if has_divisions or rule is not Criterion.DIVISION_GAMES)


def tie_breaks(state: Tournament) -> str:
    first, *others, last = (_CRITERION_LABELS.get(criterion, criterion.value) for criterion in _criteria(state))
    ties = " A tie counts as half a win." if state.allows_ties else ""
    again = "When that parts only some of them, the rest start again."
    return f"Places go by {first}.{ties} Level teams go by {', then '.join(others)}, and then {last}. {again}"


class _Tally:
    """Each team's record before the bracket. A bye counts as a win once its round has been reached."""

    def __init__(self, state: Tournament) -> None:
        self.wins, self.losses, self.ties, self.scored, self.allowed = (Counter[str | None]() for _ in range(5))
        self._margins: dict[str | None, dict[str | None, int]] = defaultdict(lambda: defaultdict(int))
        """Each team's wins less losses, by opponent."""
        self._criteria = _criteria(state)
        self._lots = {name: place for place, name in enumerate(state.lots or (team.name for team in state.teams))}
        self._division_of = {team.name: team.division for team in state.teams}
        reached = state.rounds_reached()
        for match in state.matches:
            if match.stage is Stage.SEEDING and (result := match.result) and (result != BYE or match.round in reached):
                winner, loser = match.outcome(), match.outcome(loser=True)
                self._margins[winner][loser] += 1
                self._margins[loser][winner] -= 1
                self.wins[winner] += 1
                scores = result.home_score, result.away_score
                for team, scored, allowed in zip((match.home, match.away), scores, reversed(scores), strict=True):
                    (self.ties if result.is_tie else self.losses)[team] += team != winner
                    self.scored[team] += scored
                    self.allowed[team] += allowed

    def percentage(self, team: str) -> float:
        games = self.wins[team] + self.losses[team] + self.ties[team]
        return (2 * self.wins[team] + self.ties[team]) / (2 * games or 1)  # Equal ratios divide to the same float.

    def _net_wins(self, team: str, others: list[str]) -> int:
        return sum(margin for opponent, margin in self._margins[team].items() if opponent in others)

    def _in_division(self, team: str, tied: list[str]) -> int:
        """Wins less losses within the division. It is 0, and breaks no tie, unless the tied teams share a division."""
        division = self._division_of[team]
        if any(self._division_of[other] != division for other in tied):
            return 0
        return self._net_wins(team, [other for other, theirs in self._division_of.items() if theirs == division])

    def ranked(self, tied: list[str], decided_by: Criterion | None = None) -> Iterator[tuple[str, Criterion]]:
        """Order the teams. When a criterion splits them into groups, each group starts again from the first one."""
        measures: dict[Criterion, Callable[[str], float]] = {
            Criterion.WINS: lambda team: 2 * self.wins[team] + self.ties[team],
            Criterion.PERCENTAGE: self.percentage,
            Criterion.WINS_LESS_LOSSES: lambda team: self.wins[team] - self.losses[team],
            Criterion.HEAD_TO_HEAD: lambda team: self._net_wins(team, tied),
            Criterion.DIVISION_GAMES: lambda team: self._in_division(team, tied),
            Criterion.POINT_DIFFERENCE: lambda team: self.scored[team] - self.allowed[team],
            Criterion.POINTS_ALLOWED: lambda team: -self.allowed[team],
            Criterion.LOTS: lambda team: -self._lots[team],
        }
        for criterion in self._criteria if len(tied) > 1 else ():
            value_of = {team: measures[criterion](team) for team in tied}
            if len(set(value_of.values())) > 1:
                for _, group in groupby(sorted(tied, key=value_of.__getitem__, reverse=True), value_of.__getitem__):
                    yield from self.ranked(list(group), criterion)
                return
        yield from ((team, decided_by or self._criteria[0]) for team in tied)

    def order(self, teams: list[str]) -> list[str]:
        return [team for team, _ in self.ranked(teams)]


def divisions(state: Tournament) -> dict[str | None, list[str]]:
    """Team names by division, in the order of entry. Teams with no division come last, under None."""
    found: defaultdict[str | None, list[str]] = defaultdict(list)
    for team in sorted(state.teams, key=lambda team: team.division is None):
        found[team.division].append(team.name)
    return found


def _withdrawn_teams(state: Tournament) -> set[str]:
    """The standings are final once the bracket is drawn, so a team that withdraws after that keeps its place."""
    return {team.name for team in state.teams} - set(state.seeds) if state.stage is Stage.BRACKET else state.withdrawn()


def standings(state: Tournament) -> list[Place]:
    """Every team's place, division by division."""
    tally, withdrawn, places = _Tally(state), _withdrawn_teams(state), []
    for division, names in divisions(state).items():
        order = list(tally.ranked([name for name in names if name not in withdrawn]))
        order += [(name, Criterion.WITHDRAWN) for name in names if name in withdrawn]
        for number, (team, why) in enumerate(order, 1):
            record = tally.wins[team], tally.losses[team], tally.scored[team], tally.allowed[team]
            percentage = round(tally.percentage(team), 3)
            places.append(Place(team, *record, why, tally.ties[team], percentage, division, number))
    return places


def seeds_are_outdated(state: Tournament) -> bool:
    if state.stage is not Stage.BRACKET or state.seeds_by_hand:
        return False
    return list(state.seeds[: state.qualifiers]) != seeds_from_standings(state)[: state.qualifiers]


def seeds_from_standings(state: Tournament) -> list[str]:
    """Each division sends the same number of teams to the bracket, at least its winner. The rest are wild cards.

    Teams with no division have no division winner, so their share of the places also goes to wild cards.
    """
    tally, withdrawn = _Tally(state), _withdrawn_teams(state)
    active = {group: [name for name in names if name not in withdrawn] for group, names in divisions(state).items()}
    tables = {division: tally.order(names) for division, names in active.items() if names}
    from_each = max(1, (state.qualifiers or 0) // max(1, len(tables)))
    in_none = tables.pop(None, [])
    order: list[str] = []
    for same_place in zip_longest(*(table[:from_each] for table in tables.values())):
        order += tally.order([team for team in same_place if team])
    others = [*(table[from_each:] for table in tables.values()), in_none]
    # A wild card never passes a team that finished above it in its own division.
    while others := [table for table in others if table]:
        best, _ = next(tally.ranked([table[0] for table in others]))
        order.append(best)
        others = [table[1:] if table[0] == best else table for table in others]
    return order


def seeds(state: Tournament) -> list[str]:
    """The seeds, which are fixed once the bracket is drawn. Until then, any set by hand come before the rest."""
    if state.stage is Stage.BRACKET:
        return list(state.seeds)
    withdrawn = state.withdrawn()
    return [name for name in dict.fromkeys((*state.seeds, *seeds_from_standings(state))) if name not in withdrawn]

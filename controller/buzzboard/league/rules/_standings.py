"""The order after the seeding games, or in a season, with what decided each place."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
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


_LAST = (Criterion.POINT_DIFFERENCE, Criterion.POINTS_ALLOWED, Criterion.LOTS)
_OF_A_DAY = (Criterion.WINS, Criterion.HEAD_TO_HEAD, *_LAST)
_OF_A_SEASON = (
    *(Criterion.PERCENTAGE, Criterion.WINS_LESS_LOSSES, Criterion.HEAD_TO_HEAD, Criterion.DIVISION_GAMES),
    *_LAST,
)
_IN_WORDS = {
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
    """From 0 to 1. A tie is half a win."""
    division: str | None
    place: int
    """Within its division, from 1."""


def _criteria(state: Tournament) -> tuple[Criterion, ...]:
    if not state.is_season:
        return _OF_A_DAY
    has_divisions = any(team.division for team in state.teams)
    return tuple(it for it in _OF_A_SEASON if has_divisions or it is not Criterion.DIVISION_GAMES)


def tie_breaks(state: Tournament) -> str:
    first, *others, last = (_IN_WORDS.get(it, it.value) for it in _criteria(state))
    ties = " A tie counts as half a win." if state.allows_ties else ""
    again = "When that parts only some of them, the rest start again."
    return f"Places go by {first}.{ties} Level teams go by {', then '.join(others)}, and then {last}. {again}"


class _Tally:
    """A bye is a win once its round has come."""

    def __init__(self, state: Tournament) -> None:
        self.wins, self.losses, self.ties, self.scored, self.allowed = (Counter[str | None]() for _ in range(5))
        self._beat = Counter[tuple[str | None, str | None]]()
        self._criteria = _criteria(state)
        self._lots = {name: place for place, name in enumerate(state.lots or (team.name for team in state.teams))}
        self._division_of = {team.name: team.division for team in state.teams}
        reached = state.rounds_reached()
        for match in state.matches:
            if match.stage is Stage.SEEDING and (result := match.result) and (result != BYE or match.round in reached):
                winner = match.outcome()
                self._beat[winner, match.outcome(loser=True)] += 1
                self.wins[winner] += 1
                (self.ties if result.is_tie else self.losses).update(team for team in match.teams if team != winner)
                self.scored.update({match.home: result.home_score, match.away: result.away_score})
                self.allowed.update({match.home: result.away_score, match.away: result.home_score})

    def percentage(self, team: str) -> Fraction:
        games = self.wins[team] + self.losses[team] + self.ties[team]
        return Fraction(2 * self.wins[team] + self.ties[team], 2 * games or 1)

    def _against(self, team: str, others: list[str]) -> int:
        return sum(self._beat[team, other] - self._beat[other, team] for other in others)

    def _in_division(self, team: str, level: list[str]) -> int:
        """It parts only teams of one division."""
        division = self._division_of[team]
        if any(self._division_of[other] != division for other in level):
            return 0
        return self._against(team, [other for other, its in self._division_of.items() if its == division])

    def ranked(self, level: list[str], decided_by: Criterion | None = None) -> Iterator[tuple[str, Criterion]]:
        """When a tie is partly broken, the rest start again."""
        merits: dict[Criterion, Callable[[str], int | Fraction]] = {
            Criterion.WINS: lambda team: 2 * self.wins[team] + self.ties[team],
            Criterion.PERCENTAGE: self.percentage,
            Criterion.WINS_LESS_LOSSES: lambda team: self.wins[team] - self.losses[team],
            Criterion.HEAD_TO_HEAD: lambda team: self._against(team, level),
            Criterion.DIVISION_GAMES: lambda team: self._in_division(team, level),
            Criterion.POINT_DIFFERENCE: lambda team: self.scored[team] - self.allowed[team],
            Criterion.POINTS_ALLOWED: lambda team: -self.allowed[team],
            Criterion.LOTS: lambda team: -self._lots[team],
        }
        for criterion in self._criteria if len(level) > 1 else ():
            worth = {team: merits[criterion](team) for team in level}
            if len(set(worth.values())) > 1:
                for _, still in groupby(sorted(level, key=worth.__getitem__, reverse=True), worth.__getitem__):
                    yield from self.ranked(list(still), criterion)
                return
        yield from ((team, decided_by or self._criteria[0]) for team in level)

    def order(self, teams: list[str]) -> list[str]:
        return [team for team, _ in self.ranked(teams)]


def divisions(state: Tournament) -> dict[str | None, list[str]]:
    """In the order in which they were entered. The teams that are in none come last, as if they were one."""
    found: defaultdict[str | None, list[str]] = defaultdict(list)
    for team in sorted(state.teams, key=lambda team: team.division is None):
        found[team.division].append(team.name)
    return found


def _out(state: Tournament) -> set[str]:
    """The standings are finished once the bracket is drawn, so a later withdrawal moves nobody."""
    return {team.name for team in state.teams} - set(state.seeds) if state.stage is Stage.BRACKET else state.withdrawn()


def standings(state: Tournament) -> list[Place]:
    """Division by division."""
    tally, out, places = _Tally(state), _out(state), []
    for division, names in divisions(state).items():
        order = list(tally.ranked([name for name in names if name not in out]))
        order += [(name, Criterion.WITHDRAWN) for name in names if name in out]
        for number, (team, why) in enumerate(order, 1):
            record = tally.wins[team], tally.losses[team], tally.scored[team], tally.allowed[team]
            percentage = round(float(tally.percentage(team)), 3)
            places.append(Place(team, *record, why, tally.ties[team], percentage, division, number))
    return places


def seeds_are_outdated(state: Tournament) -> bool:
    if state.stage is not Stage.BRACKET or state.seeds_by_hand:
        return False
    return list(state.seeds[: state.qualifiers]) != seeded_by_merit(state)[: state.qualifiers]


def seeded_by_merit(state: Tournament) -> list[str]:
    """Each division sends as many to the bracket as every other, and its winner at least. The rest are wild cards.

    The teams that are in no division have won none, so their share of the places goes to wild cards too.
    """
    tally, out = _Tally(state), _out(state)
    still_in = {division: [it for it in names if it not in out] for division, names in divisions(state).items()}
    tables = {division: tally.order(names) for division, names in still_in.items() if names}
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
    """A drawn bracket's are fixed. Until then, any that were set by hand come first, and the rest as they stand."""
    if state.stage is Stage.BRACKET:
        return list(state.seeds)
    withdrawn = state.withdrawn()
    return [name for name in dict.fromkeys((*state.seeds, *seeded_by_merit(state))) if name not in withdrawn]

"""The order after the seeding games, with what decided each place."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from buzzboard.tournament._state import Stage, Tournament


class Criterion(StrEnum):
    WINS = "wins"
    HEAD_TO_HEAD = "head to head"
    POINT_DIFFERENCE = "point difference"
    POINTS_ALLOWED = "points allowed"
    LOTS = "lots"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Place:
    team: str
    wins: int
    losses: int
    points_for: int
    points_against: int
    decided_by: Criterion


def standings(state: Tournament) -> list[Place]:
    """A bye counts as a win. Whenever a tie is partly broken, those still level start again from head to head."""
    beat: set[tuple[str | None, str | None]] = set()
    scored: Counter[str | None] = Counter()
    allowed: Counter[str | None] = Counter()
    for match in state.matches:
        if match.stage is Stage.SEEDING and match.result:
            beat.add((match.outcome(), match.outcome(loser=True)))
            scored.update({match.home: match.result.home_score, match.away: match.result.away_score})
            allowed.update({match.home: match.result.away_score, match.away: match.result.home_score})
    wins, losses = Counter(winner for winner, _ in beat), Counter(loser for _, loser in beat)
    drawn = list(state.lots or (team.name for team in state.teams))
    merits: dict[Criterion, Callable[[str, list[str]], int]] = {
        Criterion.WINS: lambda team, _: wins[team],
        Criterion.HEAD_TO_HEAD: lambda team, tied: sum(((team, o) in beat) - ((o, team) in beat) for o in tied),
        Criterion.POINT_DIFFERENCE: lambda team, _: scored[team] - allowed[team],
        Criterion.POINTS_ALLOWED: lambda team, _: -allowed[team],
        Criterion.LOTS: lambda team, _: -drawn.index(team),
    }

    def ranked(tied: list[str], decided_by: Criterion) -> Iterator[tuple[str, Criterion]]:
        for criterion, merit in merits.items():
            worth = {team: merit(team, tied) for team in tied}
            if len(set(worth.values())) > 1:
                for _, level in groupby(sorted(tied, key=worth.__getitem__, reverse=True), worth.__getitem__):
                    yield from ranked(list(level), criterion)
                return
        yield from ((team, decided_by) for team in tied)

    order = list(ranked([team.name for team in state.teams if not team.withdrawn], Criterion.WINS))
    order += [(team.name, Criterion.WITHDRAWN) for team in state.teams if team.withdrawn]
    return [Place(team, wins[team], losses[team], scored[team], allowed[team], why) for team, why in order]

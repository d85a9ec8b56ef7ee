"""The order after the seeding games, with what decided each place."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from buzzboard.tournament._state import BYE, Stage, Tournament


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
    """A bye is a win once its round has come. When a tie is partly broken, the rest start again from head to head."""
    beat: set[tuple[str | None, str | None]] = set()
    wins, losses, scored, allowed = (Counter[str | None]() for _ in range(4))
    reached = state.rounds_reached()
    for match in state.matches:
        if match.stage is Stage.SEEDING and match.result and (match.result != BYE or match.round in reached):
            winner = match.outcome()
            beat.add((winner, match.outcome(loser=True)))
            wins[winner] += 1
            losses.update(team for team in match.teams if team != winner)
            scored.update({match.home: match.result.home_score, match.away: match.result.away_score})
            allowed.update({match.home: match.result.away_score, match.away: match.result.home_score})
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

    # The standings are finished once the bracket is drawn, so a later withdrawal moves nobody.
    names = [team.name for team in state.teams]
    out = set(names) - set(state.seeds) if state.stage is Stage.BRACKET else state.withdrawn()
    order = list(ranked([name for name in names if name not in out], Criterion.WINS))
    order += [(name, Criterion.WITHDRAWN) for name in names if name in out]
    return [Place(team, wins[team], losses[team], scored[team], allowed[team], why) for team, why in order]


def seeds(state: Tournament) -> list[str]:
    """A drawn bracket's are fixed. Until then, any that were set by hand come first, and the rest as they stand."""
    if state.stage is Stage.BRACKET:
        return list(state.seeds)
    order, withdrawn = dict.fromkeys((*state.seeds, *(place.team for place in standings(state)))), state.withdrawn()
    return [name for name in order if name not in withdrawn]

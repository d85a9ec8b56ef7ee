"""A tournament's rows for a spreadsheet. Seeds are given once the bracket has fixed them."""

from collections.abc import Iterator

from buzzboard.spreadsheets import Cell
from buzzboard.tournament._standings import standings
from buzzboard.tournament._state import Stage, Tournament

MATCH_COLUMNS = (
    *("match", "round", "home", "away", "home score", "away score"),
    *("winner", "how", "table", "home seed", "away seed"),
)


def _seed_numbers(state: Tournament) -> dict[str | None, int]:
    return {team: seed for seed, team in enumerate(state.seeds, 1)} if state.stage is Stage.BRACKET else {}


def match_rows(state: Tournament, stage: Stage | None = None) -> Iterator[tuple[Cell, ...]]:
    yield MATCH_COLUMNS
    seed = _seed_numbers(state)
    for match in state.matches:
        if stage in (None, match.stage):
            result, teams = match.result, (match.home, match.away)
            scores = (result.home_score, result.away_score) if result and result.has_score else (None, None)
            how = result.how if result else None
            seeds = map(seed.get, teams) if match.stage is Stage.BRACKET else (None, None)
            yield match.key, match.label, *teams, *scores, match.outcome(), how, match.table, *seeds


def standing_rows(state: Tournament) -> Iterator[tuple[Cell, ...]]:
    yield "place", "team", "wins", "losses", "points for", "points against", "decided by", "seed"
    seed = _seed_numbers(state)
    for number, place in enumerate(standings(state), 1):
        record = place.wins, place.losses, place.points_for, place.points_against
        yield number, place.team, *record, place.decided_by, seed.get(place.team)

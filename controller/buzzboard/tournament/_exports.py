"""A tournament's rows for a spreadsheet. Seeds are given once the bracket has fixed them."""

from collections.abc import Iterator

from buzzboard.spreadsheets import Cell
from buzzboard.tournament._standings import standings
from buzzboard.tournament._state import Stage, Tournament

MATCH_COLUMNS = (
    *("match", "round", "home", "away", "home score", "away score"),
    *("winner", "how", "table", "home seed", "away seed"),
)
STANDING_COLUMNS = (
    *("place", "team", "wins", "losses", "points for", "points against", "decided by", "seed"),
    *("ties", "percentage", "division"),
)


def _seed_numbers(state: Tournament) -> dict[str | None, int]:
    seeds = state.seeds[: state.qualifiers] if state.stage is Stage.BRACKET else ()
    return {team: seed for seed, team in enumerate(seeds, 1)}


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
    """Where no game can be tied, the last three columns are left out."""
    columns = STANDING_COLUMNS if state.allows_ties else STANDING_COLUMNS[:-3]
    yield columns
    seed = _seed_numbers(state)
    for it in standings(state):
        record = it.place, it.team, it.wins, it.losses, it.points_for, it.points_against, it.decided_by
        yield (*record, seed.get(it.team), it.ties, f"{it.percentage:.3f}", it.division)[: len(columns)]

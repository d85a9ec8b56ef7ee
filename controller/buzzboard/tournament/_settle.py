"""What follows by itself from any change: winners move on, and waiting games go to free tables."""

from dataclasses import replace

from buzzboard.sport import Side
from buzzboard.tournament._state import How, Match, Result, Tournament


def settle(state: Tournament) -> Tournament:
    withdrawn = {team.name for team in state.teams if team.withdrawn}
    matches: dict[str, Match] = {}
    for match in state.matches:
        match = _filled(match, matches, state.matches[-1])
        if match.result is None and len(match.teams) == 2 and withdrawn & set(match.teams):
            match = replace(match, result=Result(Side.HOME if match.away in withdrawn else Side.AWAY, How.WITHDRAWAL))
        matches[match.key] = match
    return replace(state, matches=_offered(state, list(matches.values())))


def _filled(match: Match, earlier: dict[str, Match], final: Match) -> Match:
    if not match.sources or match.kept:
        return match
    # Where the desk has let a final stand, third place is for the two who are not in it.
    finalists = final.teams if final.kept else ()
    sources = (earlier[key] for key in match.sources)
    home, away = (it.outcome(loser=match.of_losers and it.outcome(loser=True) not in finalists) for it in sources)
    changed = (home, away) != (match.home, match.away)
    if match.begun:
        return replace(match, in_question=changed)
    return replace(match, home=home, away=away, table=None, result=None) if changed else match


def _offered(state: Tournament, matches: list[Match]) -> tuple[Match, ...]:
    """Games that have begun come first, then offers already made, then the queue. Nobody is in two at once.

    An offer to a table that has gone offline stands: that table may be playing the game all the same.
    """
    cleared, waiting = state.cleared(), [n for n, match in enumerate(matches) if match.result is None]
    busy_teams: set[str] = set()
    busy_tables: set[str | None] = set(state.resting)
    for index in sorted(waiting, key=lambda n: (not matches[n].begun, matches[n].table is None)):
        match = matches[index]
        if not match.begun:
            ready = not match.held and len(cleared.intersection(match.teams) - busy_teams) == 2
            tables = (table for table in (match.table, *state.online) if table and table not in busy_tables)
            table = next(tables, None) if ready else None
            match = matches[index] = match if table == match.table else replace(match, table=table)
        if match.table or match.begun:
            busy_teams.update(match.teams)
            busy_tables.add(match.table)
    return tuple(matches)

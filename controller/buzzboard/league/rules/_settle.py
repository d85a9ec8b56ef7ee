"""What follows by itself from any change: slots are filled from their sources, and waiting games go to free tables."""

from collections import defaultdict
from dataclasses import replace

from buzzboard.league.rules._standings import seeded_by_merit
from buzzboard.league.rules._state import How, Match, Result, Takes, TeamSource, Tournament
from buzzboard.sports import Side


def settle(state: Tournament) -> Tournament:
    withdrawn, kept = state.withdrawn(), [match for match in state.matches if match.kept]
    matches: dict[str, Match] = {}
    for match in state.matches:
        if match.sources and not match.kept:
            match = _filled(match, matches, kept)
        is_past = state.is_season and match.stage is not state.stage
        if match.result is None and not is_past and len(match.teams) == 2 and withdrawn & set(match.teams):
            match = _walkover(match, How.WITHDRAWAL, absent=withdrawn)
        matches[match.key] = match
    state = replace(state, matches=tuple(matches.values()))
    if state.ended_without_playoffs and not state.seeds_by_hand:  # No game was drawn from them, so they can follow.
        state = replace(state, seeds=tuple(seeded_by_merit(state)))
    return offered(state)


def _walkover(match: Match, how: How, absent: set[str]) -> Match:
    """Whoever is there wins, and that may be nobody."""
    there = (side for side, team in zip(Side, (match.home, match.away), strict=True) if team and team not in absent)
    return replace(match, result=Result(next(there, None), how))


def _filled(match: Match, earlier: dict[str, Match], kept: list[Match]) -> Match:
    home, away = (_sent(source, earlier[source.match], kept) for source in match.sources)
    if home == away:  # A game that the desk let stand can leave one team on both sides of the bracket.
        away = None
    changed = (home, away) != (match.home, match.away)
    if match.begun:
        return replace(match, in_question=changed)
    if changed or (match.result and match.result.how is How.BYE):
        match = match.between(home, away)
    nobody_else_will_come = len(match.teams) < 2 and all(earlier[it.match].decided for it in match.sources)
    return _walkover(match, How.BYE, absent=set()) if nobody_else_will_come else match


def _sent(source: TeamSource, match: Match, kept: list[Match]) -> str | None:
    """The team that a slot takes from `match`, if there is one yet."""
    winner, loser = match.outcome(), match.outcome(loser=True)
    if source.takes is Takes.WINNER:
        return winner
    if source.takes is Takes.BEATEN_HOME:
        return loser if loser == match.home else None
    # Where the desk has let the loser go on in the winner's place, the two have changed places.
    went_on = any(loser in it.teams and TeamSource(Takes.WINNER, match.key) in it.sources for it in kept)
    return winner if went_on else loser


def offered(state: Tournament) -> Tournament:
    """Games that have begun come first, then offers already made, then the queue."""
    cleared, matches = state.cleared(), list(state.matches)
    playing = [match for match in matches if state.is_under_way(match)]
    waiting = [n for n, match in enumerate(matches) if not match.begun and match.result is None]
    busy_teams = {team for match in playing for team in match.teams}
    busy_tables = {*state.resting, *(match.table for match in playing)}

    def is_ready(match: Match) -> bool:
        return not match.held and len(cleared.intersection(match.teams)) == 2

    def occupy(match: Match) -> None:
        busy_teams.update(match.teams)
        busy_tables.add(match.table)

    for index in waiting:
        if (match := matches[index]).table:
            gives_way = state.is_season and not busy_teams.isdisjoint(match.teams)
            if is_ready(match) and match.table not in busy_tables and not gives_way:
                occupy(match)
            else:
                matches[index] = replace(match, table=None)
    free = [table for table in state.online if table not in busy_tables]
    for index in waiting:
        match = matches[index]
        if free and is_ready(match) and busy_teams.isdisjoint(match.teams) and not match.dispute:
            matches[index] = replace(match, table=free.pop(0))
            occupy(matches[index])
    return replace(state, matches=tuple(matches))


def with_offers_of(state: Tournament, now: Tournament) -> Tournament:
    """For an undo or a redo: what is announced `now` stays put, unless it is the desk's sending that is undone."""
    present = {(now.match_id(match), match.teams): match for match in now.matches if not match.result}
    sent: list[Match] = []
    announced: list[Match] = []
    restored: list[Match] = []
    for match in state.matches:
        if not match.begun and not match.result:
            twin = present.get((state.match_id(match), match.teams))
            if twin and twin.sent_to != match.sent_to:
                sent.append(match)
            elif twin and twin.table:
                announced.append(replace(match, table=twin.table))
            else:
                restored.append(match)
    placed: list[Match] = []
    for match in (*sent, *announced, *restored):
        if match.table and not match.held and not any(match.clashes_with(other) for other in placed):
            placed.append(match)
    tables = dict.fromkeys(match.key for match in (*sent, *announced, *restored)) | {it.key: it.table for it in placed}
    matches = tuple(replace(it, table=tables[it.key]) if it.key in tables else it for it in state.matches)
    return offered(replace(state, matches=matches))


def at_rest(state: Tournament) -> Tournament:
    """As it is shown while another is open: it calls nobody to a table."""
    matches = tuple(it if it.begun or not it.table else replace(it, table=None) for it in state.matches)
    return replace(state, matches=matches, online=(), on_tables=())


def double_booked(state: Tournament) -> dict[str, list[Match]]:
    """The teams that are playing, or called to play, in more than one place."""
    games: defaultdict[str, list[Match]] = defaultdict(list)
    for match in state.matches:
        if state.has_its_table(match):
            for team in match.teams:
                games[team].append(match)
    return {team: matches for team, matches in games.items() if len(matches) > 1}

"""Which game is offered to which table.

An offer is an announcement: two coaches are on their way. So it ends only for a reason of its own: the desk moves it,
its table is rested or has another game, or one of its teams is no longer cleared or no longer in it. It stands when its
table goes offline, which may be playing it all the same. It also stands when one of its teams turns out to be playing
elsewhere, and then the desk is told. In a season, where any game can be picked, it gives way to that one.
"""

from collections import defaultdict
from dataclasses import replace

from buzzboard.league.rules._state import Match, Tournament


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

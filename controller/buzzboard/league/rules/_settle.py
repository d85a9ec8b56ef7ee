"""What follows by itself from any change: slots are filled from their sources, and waiting games go to free tables."""

from dataclasses import replace

from buzzboard.league.rules._offers import offered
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

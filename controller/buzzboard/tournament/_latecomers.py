"""Fits a late team into the seeding rounds that are left, changing at most one match in each."""

from dataclasses import replace

from buzzboard.tournament._state import BYE, Match, Tournament


def joined(state: Tournament, team: str) -> Tournament:
    """It comes last in the lots. Nobody gets a rematch or a second bye."""
    for number in sorted({match.round for match in state.matches}):
        state = _joined_in_round(state, team, number)
    return replace(state, lots=(*state.lots, team))


def _joined_in_round(state: Tournament, team: str, number: int) -> Tournament:
    """It plays whoever would have had the bye. Failing that it takes a place in a game, whose team gets the bye."""
    matches = [match for match in state.matches if match.round == number]
    unavailable = {name for match in state.matches if team in match.teams for name in match.teams} | state.withdrawn()
    had_a_bye = {match.home for match in state.matches if match.result == BYE}

    if number not in state.rounds_reached():
        for match in matches:
            if match.result == BYE and match.home not in unavailable:
                return state.with_match(replace(match, away=team, result=None))

    unannounced = [match for match in matches if not (match.result or match.begun or match.table or match.dispute)]
    for match in sorted(unannounced, key=lambda match: match.held):
        for stays, leaves in (match.teams, match.teams[::-1]):
            if stays not in unavailable and leaves not in had_a_bye:
                return _with_bye(state, matches, leaves).with_match(match.between(stays, team))
    return _with_bye(state, matches, team) if unannounced and team not in had_a_bye else state


def _with_bye(state: Tournament, matches: list[Match], team: str) -> Tournament:
    """`matches` are those of the round."""
    last, key = matches[-1], f"S{matches[-1].round}.{len(matches) + 1}"
    bye = Match(key, last.label, last.stage, last.round, team, clocks=last.clocks, attempt=state.first_attempt)
    place = state.matches.index(last) + 1
    return replace(state, matches=(*state.matches[:place], replace(bye, result=BYE), *state.matches[place:]))

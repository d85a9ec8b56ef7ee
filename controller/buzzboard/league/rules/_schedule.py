"""Who plays whom: the seeding rounds, a format that fits a day, and room for a team that comes late."""

import math
from collections.abc import Sequence
from dataclasses import replace

from buzzboard.league.rules._state import BYE, Match, Stage, Tournament

GAMES_IN_A_DAY = 8
"""For one table."""


def round_robin_rounds(teams: int) -> int:
    """With an odd number, each team also sits one round out."""
    return teams if teams % 2 else teams - 1


def proposed_rounds(teams: int, tables: int) -> int:
    """As many seeding rounds as leave time for the bracket, and at least one."""
    games_in_a_round = max(1, teams // 2)
    at_once = max(1, min(tables, games_in_a_round))
    slots_left = GAMES_IN_A_DAY - _bracket_slots(teams, at_once)
    rounds_that_fit = slots_left * at_once // games_in_a_round
    return max(1, min(round_robin_rounds(teams), rounds_that_fit))


def _bracket_slots(teams: int, at_once: int) -> int:
    """How many games' time a bracket takes. Each round cuts the field to the next lower power of two."""
    slots = 0
    while teams > 1:
        going_through = 1
        while going_through * 2 < teams:
            going_through *= 2
        slots += math.ceil((teams - going_through) / at_once)
        teams = going_through
    return slots


def seeding_matches(teams: Sequence[str], rounds: int) -> list[Match]:
    """The circle method, which gives no rematch, and no team a second bye."""
    circle: list[str | None] = [None, *teams] if len(teams) % 2 else list(teams)  # Meeting None is a bye.
    matches = []
    for number in range(1, rounds + 1):
        for place in range(len(circle) // 2):
            home, away = circle[place], circle[-1 - place]
            # The first place never moves, so it changes ends by the round. The others do so as they move on.
            changes_ends = (number if place == 0 else place) % 2 == 1
            if home is None or (away and changes_ends):
                home, away = away, home
            match = Match(f"S{number}.{place + 1}", f"Seeding round {number}", Stage.SEEDING, number, home, away)
            matches.append(match if away else replace(match, result=BYE))
        circle.insert(1, circle.pop())
    return matches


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

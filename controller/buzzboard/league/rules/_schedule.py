"""Who plays whom: a tournament's seeding rounds, a season's weeks, and games for a team that enters late."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from buzzboard.league.rules._state import BYE, Draw, Match, Stage, Tournament

GAMES_PER_DAY = 8
"""How many games one table can hold in a day."""


def round_robin_rounds(teams: int) -> int:
    """The rounds in a full round robin. With an odd number of teams, each also sits one round out."""
    return teams if teams % 2 else teams - 1


def proposed_rounds(teams: int, tables: int) -> int:
    """As many seeding rounds as leave time for the bracket, and at least one."""
    games_in_a_round = max(1, teams // 2)
    at_once = max(1, min(tables, games_in_a_round))
    slots_left = GAMES_PER_DAY - _bracket_slots(teams, at_once)
    rounds_that_fit = slots_left * at_once // games_in_a_round
    return max(1, min(round_robin_rounds(teams), rounds_that_fit))


def _bracket_slots(teams: int, at_once: int) -> int:
    """How many time slots a bracket takes. Each round cuts the field to the next lower power of two."""
    slots = 0
    while teams > 1:
        going_through = 2 ** ((teams - 1).bit_length() - 1)
        slots += math.ceil((teams - going_through) / at_once)
        teams = going_through
    return slots


def seeding_matches(teams: Sequence[str], rounds: int) -> list[Match]:
    """Pair the teams by the circle method, which gives no rematch and gives no team a second bye."""
    circle: list[str | None] = [None, *teams] if len(teams) % 2 else list(teams)  # Meeting None is a bye.
    matches = []
    for number in range(1, rounds + 1):
        for place in range(len(circle) // 2):
            home, away = circle[place], circle[-1 - place]
            # The first position never rotates, so it swaps home and away each round. The rest swap as they rotate.
            swaps_sides = (number if place == 0 else place) % 2 == 1
            if home is None or (away and swaps_sides):
                home, away = away, home
            match = Match(f"S{number}.{place + 1}", f"Seeding round {number}", Stage.SEEDING, number, home, away)
            matches.append(match if away else replace(match, result=BYE))
        circle.insert(1, circle.pop())
    return matches


def with_late_team(state: Tournament, team: str) -> Tournament:
    """Add a late team to the seeding rounds, last in the lots. Nobody gets a rematch or a second bye."""
    for number in sorted({match.round for match in state.matches}):
        state = _add_to_round(state, team, number)
    return replace(state, lots=(*state.lots, team))


def _add_to_round(state: Tournament, team: str, number: int) -> Tournament:
    """The team plays whoever had the bye. Failing that, it replaces a team in some game, and that team gets the bye."""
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
    """Add a bye for `team` after `matches`, which are the matches of one round."""
    last, key = matches[-1], f"S{matches[-1].round}.{len(matches) + 1}"
    bye = Match(key, last.label, last.stage, last.round, team, clocks=last.clocks, attempt=state.first_attempt)
    place = state.matches.index(last) + 1
    return replace(state, matches=(*state.matches[:place], replace(bye, result=BYE), *state.matches[place:]))


MAX_GAMES = 2000
MAX_WEEKS = 200

Pair = tuple[str, str]
Week = list[Pair]


def round_robin(divisions: Sequence[Sequence[str]], *, within_divisions: bool) -> list[Week]:
    """One round robin, as weeks. An even number of divisions, all of one even size, play within divisions first.

    That way a season that ends early still has its division games.
    """
    among_themselves = [list(chain(*weeks)) for weeks in zip_longest(*map(_circle_weeks, divisions), fillvalue=())]
    if within_divisions:
        return among_themselves
    size = len(divisions[0])
    if size % 2 or len(divisions) % 2 or any(len(division) != size for division in divisions):
        return _circle_weeks(list(chain(*divisions)))
    by_first_team = {division[0]: division for division in divisions}
    return among_themselves + [
        [
            (by_first_team[one][n], by_first_team[other][(n + turn) % size])
            for one, other in meetings
            for n in range(size)
        ]
        for meetings in _circle_weeks(list(by_first_team))
        for turn in range(size)
    ]


def _circle_weeks(teams: Sequence[str]) -> list[Week]:
    weeks: defaultdict[int, Week] = defaultdict(list)
    for match in seeding_matches(teams, round_robin_rounds(len(teams))):
        if match.home and match.away:
            weeks[match.round].append((match.home, match.away))
    return list(weeks.values())


def season_matches(cycle: Sequence[Week], draw: Draw) -> list[Match]:
    """Repeat the round robin for the season's weeks, swapping home and away each time. A week off gets no match."""
    # Pairs that meet an even number of times balance out, so the other pairs must be balanced among themselves.
    cut = draw.weeks % len(cycle)
    cycle = [*_balance_home_games(cycle[:cut]), *_balance_home_games(cycle[cut:])]
    matches = []
    for number in range(draw.weeks):
        turn, week = divmod(number, len(cycle))
        for place, pair in enumerate(cycle[week], 1):
            matches.append(_match(number + 1, place, pair[::-1] if turn % 2 else pair, draw))
    return matches


def _match(week: int, place: int, pair: Sequence[str], draw: Draw) -> Match:
    return Match(f"S{week}.{place}", f"Week {week}", Stage.SEEDING, week, pair[0], pair[1], clocks=draw.clocks)


def _balance_home_games(weeks: Sequence[Week]) -> list[Week]:
    """Pair up each team's games, the first with the second and so on, and put it at home in one game of each pair.

    A game is in at most two such pairs, so they form chains and rings, along which one choice settles all the others.
    """
    games_of: defaultdict[str, list[Pair]] = defaultdict(list)
    for pair in chain(*weeks):
        for team in pair:
            games_of[team].append(pair)
    paired: dict[tuple[str, Pair], Pair] = {}
    for team, games in games_of.items():
        for one, other in zip(games[::2], games[1::2], strict=False):
            paired[team, one], paired[team, other] = other, one
    host: dict[Pair, str] = {}
    for first in chain(*weeks):
        unsettled = [(first, first[0])]
        while unsettled:
            pair, home = unsettled.pop()
            if pair not in host:
                host[pair] = home
                for team in pair:
                    if partner := paired.get((team, pair)):
                        unsettled.append((partner, _opponent(partner, team) if team == home else team))
    return [[(host[pair], _opponent(pair, host[pair])) for pair in week] for week in weeks]


def _opponent(pair: Pair, team: str) -> str:
    return pair[1] if pair[0] == team else pair[0]


def with_late_season_team(state: Tournament, draw: Draw, team: str) -> Tournament:
    """Add games for a late team, as many as the other teams have. No existing game changes."""
    matches = list(state.matches)
    for pair in _home_and_away(state, team, _opponents_for(state, draw, team)):
        week = _week_for(matches, pair, team)
        last = max((n for n, match in enumerate(matches) if match.round <= week), default=-1)
        match = _match(week, 1 + sum(match.round == week for match in matches), pair, draw)
        matches.insert(last + 1, replace(match, attempt=state.first_attempt))
    return replace(state, lots=(*state.lots, team), matches=tuple(matches))


def _opponents_for(state: Tournament, draw: Draw, team: str) -> list[str]:
    """If there are too few weeks to meet everyone, division rivals come first, then the teams with fewest games."""
    division = {entrant.name: entrant.division for entrant in state.teams if not entrant.withdrawn}
    games = Counter(name for match in state.matches for name in match.teams)
    others = [name for name in state.lots if name in division]
    others.sort(key=lambda name: (division[name] != division[team], games[name]))
    if draw.within_divisions:
        others = [name for name in others if division[name] == division[team]]
    if draw.round_robins:
        return others * draw.round_robins
    return (others * draw.weeks)[: min((games[name] for name in others), default=0) or draw.weeks]


def _home_and_away(state: Tournament, team: str, opponents: Sequence[str]) -> Iterable[Pair]:
    """Of the opponents met an odd number of times, the half with the most home games visit the late team first."""
    surplus = Counter(match.home for match in state.matches)
    surplus.subtract(match.away for match in state.matches)
    odd = sorted((name for name, times in Counter(opponents).items() if times % 2), key=lambda name: -surplus[name])
    middle_visits = len(odd) % 2 == 1 and surplus[odd[len(odd) // 2]] > 0
    visitors = set(odd[: len(odd) // 2 + middle_visits])
    for name in opponents:
        yield (team, name) if name in visitors else (name, team)
        visitors ^= {name}


def _week_for(matches: Sequence[Match], pair: Pair, team: str) -> int:
    """A week that both teams have off, or else one that the late team has off, or else a new week."""
    busy: defaultdict[int, set[str]] = defaultdict(set)
    for match in matches:
        busy[match.round].update(match.teams)
    free = [week for week, teams in busy.items() if team not in teams]
    return min(free, key=lambda week: (not busy[week].isdisjoint(pair), week), default=max(busy, default=0) + 1)

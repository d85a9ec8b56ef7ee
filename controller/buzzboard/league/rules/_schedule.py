"""Who plays whom: the seeding rounds, a format that fits a day, and room for a team that comes late."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from buzzboard.league.rules._state import BYE, Draw, Match, Stage, Tournament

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


MAX_GAMES = 2000
MAX_WEEKS = 200

Pair = tuple[str, str]
Week = list[Pair]


def round_robin(divisions: Sequence[Sequence[str]], *, within_divisions: bool) -> list[Week]:
    """Divisions of one even size, if there is an even number of them, play among themselves first.

    So a season that ends early has those games all the same.
    """
    among_themselves = [list(chain(*weeks)) for weeks in zip_longest(*map(_circle, divisions), fillvalue=())]
    if within_divisions:
        return among_themselves
    size = len(divisions[0])
    if size % 2 or len(divisions) % 2 or any(len(division) != size for division in divisions):
        return _circle(list(chain(*divisions)))
    by_first_team = {division[0]: division for division in divisions}
    return among_themselves + [
        [
            (by_first_team[one][n], by_first_team[other][(n + turn) % size])
            for one, other in meetings
            for n in range(size)
        ]
        for meetings in _circle(list(by_first_team))
        for turn in range(size)
    ]


def _circle(teams: Sequence[str]) -> list[Week]:
    weeks: defaultdict[int, Week] = defaultdict(list)
    for match in seeding_matches(teams, round_robin_rounds(len(teams))):
        if match.home and match.away:
            weeks[match.round].append((match.home, match.away))
    return list(weeks.values())


def season_matches(cycle: Sequence[Week], draw: Draw) -> list[Match]:
    """The round robin is played over and over, each time with the ends changed. A week off is no match."""
    # The pairs that meet an even number of times are in balance anyway, so the others must be so by themselves.
    cut = draw.weeks % len(cycle)
    cycle = [*_in_balance(cycle[:cut]), *_in_balance(cycle[cut:])]
    matches = []
    for number in range(draw.weeks):
        turn, week = divmod(number, len(cycle))
        for place, pair in enumerate(cycle[week], 1):
            matches.append(_match(number + 1, place, pair[::-1] if turn % 2 else pair, draw))
    return matches


def _match(week: int, place: int, pair: Sequence[str], draw: Draw) -> Match:
    return Match(f"S{week}.{place}", f"Week {week}", Stage.SEEDING, week, pair[0], pair[1], clocks=draw.clocks)


def _in_balance(weeks: Sequence[Week]) -> list[Week]:
    """Each team's games are coupled, the first with the second and so on, and it is at home in one of each couple.

    A game is in at most two couples, so they form chains and rings, along which one choice settles all the others.
    """
    games_of: defaultdict[str, list[Pair]] = defaultdict(list)
    for pair in chain(*weeks):
        for team in pair:
            games_of[team].append(pair)
    coupled: dict[tuple[str, Pair], Pair] = {}
    for team, games in games_of.items():
        for one, other in zip(games[::2], games[1::2], strict=False):
            coupled[team, one], coupled[team, other] = other, one
    host: dict[Pair, str] = {}
    for first in chain(*weeks):
        unsettled = [(first, first[0])]
        while unsettled:
            pair, home = unsettled.pop()
            if pair not in host:
                host[pair] = home
                for team in pair:
                    if couple := coupled.get((team, pair)):
                        unsettled.append((couple, _opponent(couple, team) if team == home else team))
    return [[(host[pair], _opponent(pair, host[pair])) for pair in week] for week in weeks]


def _opponent(pair: Pair, team: str) -> str:
    return pair[1] if pair[0] == team else pair[0]


def joined_season(state: Tournament, draw: Draw, team: str) -> Tournament:
    """A late team gets games of its own, as many as the others have. No game that is there changes."""
    matches = list(state.matches)
    for pair in _with_ends(state, team, _opponents_for(state, draw, team)):
        week = _week_for(matches, pair, team)
        last = max((n for n, match in enumerate(matches) if match.round <= week), default=-1)
        match = _match(week, 1 + sum(match.round == week for match in matches), pair, draw)
        matches.insert(last + 1, replace(match, attempt=state.first_attempt))
    return replace(state, lots=(*state.lots, team), matches=tuple(matches))


def _opponents_for(state: Tournament, draw: Draw, team: str) -> list[str]:
    """Short of a round robin, its own division comes first, and then those with the fewest games."""
    division = {it.name: it.division for it in state.teams if not it.withdrawn}
    games = Counter(name for match in state.matches for name in match.teams)
    others = [name for name in state.lots if name in division]
    others.sort(key=lambda name: (division[name] != division[team], games[name]))
    if draw.within_divisions:
        others = [name for name in others if division[name] == division[team]]
    if draw.round_robins:
        return others * draw.round_robins
    return (others * draw.weeks)[: min((games[name] for name in others), default=0) or draw.weeks]


def _with_ends(state: Tournament, team: str, opponents: Sequence[str]) -> Iterable[Pair]:
    """Of those that it meets an odd number of times, the half that have most games at home come to it first."""
    surplus = Counter(match.home for match in state.matches)
    surplus.subtract(match.away for match in state.matches)
    odd = sorted((name for name, times in Counter(opponents).items() if times % 2), key=lambda name: -surplus[name])
    middle_visits = len(odd) % 2 == 1 and surplus[odd[len(odd) // 2]] > 0
    visitors = set(odd[: len(odd) // 2 + middle_visits])
    for name in opponents:
        yield (team, name) if name in visitors else (name, team)
        visitors ^= {name}


def _week_for(matches: Sequence[Match], pair: Pair, team: str) -> int:
    """One that both have off, or else one that the late team has off, or else a new one."""
    busy: defaultdict[int, set[str]] = defaultdict(set)
    for match in matches:
        busy[match.round].update(match.teams)
    free = [week for week, teams in busy.items() if team not in teams]
    return min(free, key=lambda week: (not busy[week].isdisjoint(pair), week), default=max(busy, default=0) + 1)

"""Who plays whom: the seeding rounds, the bracket, and a format that fits a day."""

import math
from collections.abc import Sequence
from dataclasses import replace

from buzzboard.sport._commands import Side
from buzzboard.tournament._state import How, Match, Result, Stage

GAMES_IN_A_DAY = 8
"""For one table."""
ON_THE_CLOCK = 4
_BYE = Result(Side.HOME, How.BYE)


def round_robin_rounds(teams: int) -> int:
    return teams - 1 + teams % 2


def proposed_rounds(teams: int, tables: int) -> int:
    """As many seeding rounds as leave time for the bracket, and at least one."""
    at_once, left, slots = max(1, min(tables, teams // 2)), teams, GAMES_IN_A_DAY
    while left > 1:
        through = 1 << (left - 1).bit_length() - 1
        slots, left = slots - math.ceil((left - through) / at_once), through
    return max(1, min(round_robin_rounds(teams), slots * at_once // max(1, teams // 2)))


def seeding_matches(teams: Sequence[str], rounds: int) -> list[Match]:
    """The circle method, which gives no rematch, and no team a second bye."""
    circle: list[str | None] = [*([None] if len(teams) % 2 else []), *teams]
    matches = []
    for number in range(1, rounds + 1):
        for place in range(len(circle) // 2):
            home, away = circle[place], circle[-1 - place]
            if home is None or (away and (place or number) % 2):
                home, away = away, home
            match = Match(f"S{number}.{place + 1}", f"Seeding round {number}", Stage.SEEDING, number, home, away)
            matches.append(match if away else replace(match, result=_BYE))
        circle.insert(1, circle.pop())
    return matches


def bracket_matches(seeds: Sequence[str], *, third_place: bool) -> list[Match]:
    """In playing order, so the final comes last. The top seeds get the byes, and 1 and 2 can meet only there."""
    order = [0]
    while len(order) < len(seeds):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    matches: list[Match] = []
    for number in range(1, len(order).bit_length()):
        games = len(order) >> number
        label = {1: "Final", 2: "Semi-final", 4: "Quarter-final"}.get(games, f"Round of {2 * games}")
        for place in range(games):
            match = Match(f"B{number}.{place + 1}", label, Stage.BRACKET, number)
            if number > 1:
                match = replace(match, sources=tuple(f"B{number - 1}.{2 * place + n}" for n in (1, 2)))
            elif order[2 * place + 1] < len(seeds):
                match = replace(match, home=seeds[order[2 * place]], away=seeds[order[2 * place + 1]])
            else:
                match = replace(match, home=seeds[order[2 * place]], result=_BYE)
            matches.append(match)
    if third_place and len(seeds) >= 4:
        matches.insert(-1, replace(matches[-1], key="third", label="Third place", of_losers=True))
    last = [match.key for match in matches if match.result is None][-ON_THE_CLOCK:]
    return [replace(match, clocks=match.key in last) for match in matches]

"""Properties for every field from 2 to 64 teams."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from buzzboard.league.rules import How, Match, Result, Stage, Tournament, standings
from buzzboard.league.rules._bracket import bracket_matches
from buzzboard.league.rules._schedule import proposed_rounds, round_robin_rounds, seeding_matches, with_late_team
from buzzboard.league.rules._settle import settle
from buzzboard.league.rules._state import Team
from buzzboard.sports import Side

SIZES = pytest.mark.parametrize("size", range(2, 65))


def names(size):
    return [f"T{number:02}" for number in range(1, size + 1)]


def field(size, matches, stage, tables=0):
    teams = tuple(Team(name, waiver="test") for name in names(size))
    online = tuple(f"table{number}" for number in range(tables))
    return settle(
        Tournament("id", "Open", {}, None, stage, teams, lots=tuple(names(size)), matches=tuple(matches), online=online)
    )


def play_out(state, winner):
    """Finish one offered game at a time, checking the offers as it goes."""
    while offered := [match for match in state.matches if match.table and not match.result]:
        assert max(Counter(name for match in offered for name in (*match.teams, match.table)).values()) == 1
        match = offered[len(state.matches) % len(offered)]
        state = settle(state.with_match(replace(match, result=Result(winner(match), How.PLAYED))))
    assert all(match.result for match in state.matches)
    return state


@SIZES
def test_seeding_has_no_rematch_and_fair_byes(size):
    most = round_robin_rounds(size)
    matches = seeding_matches(names(size), most)
    pairs = Counter(frozenset(match.teams) for match in matches)
    assert set(pairs.values()) == {1}
    assert Counter(map(len, pairs)) == Counter({2: size * (size - 1) // 2, 1: size * (size % 2)})
    for number in range(1, most + 1):
        assert sorted(name for match in matches if match.round == number for name in match.teams) == names(size)
    rounds = proposed_rounds(size, 6)
    assert 1 <= rounds <= most
    play_out(field(size, seeding_matches(names(size), rounds), Stage.SEEDING, 6), lambda _: Side.HOME)


@SIZES
def test_every_bracket_ends_with_one_champion(size):
    chance, third_place = random.Random(size), size % 3 == 0
    drawn = field(size, bracket_matches(names(size), third_place=third_place), Stage.BRACKET, 1 + size % 7)
    byes = sorted(match.home for match in drawn.matches if match.result)
    assert byes == names(size)[: 2 ** (size - 1).bit_length() - size]

    done = play_out(drawn, lambda _: chance.choice(list(Side)))
    games = [match for match in done.matches if match.result.how is How.PLAYED]
    assert sorted([done.champion, *(match.outcome(loser=True) for match in games if match.key != "third")]) == names(
        size
    )
    assert len(games) == size - 1 + (third_place and size >= 4)
    assert [match.clocks for match in games] == [number >= len(games) - 4 for number in range(len(games))]

    by_seed = play_out(drawn, lambda match: Side.HOME if match.home < match.away else Side.AWAY)
    assert by_seed.matches[-1].teams == ("T01", "T02")


@SIZES
def test_double_elimination_puts_out_all_but_one_team_with_two_losses(size):
    chance = random.Random(size)
    drawn = field(size, bracket_matches(names(size), double=True), Stage.BRACKET, 1 + size % 7)
    done = play_out(drawn, lambda _: chance.choice(list(Side)))
    games = [match for match in done.matches if match.result.how is How.PLAYED]
    losses = Counter(match.outcome(loser=True) for match in games)
    needed_a_decider = losses.pop(done.champion, 0)
    assert losses == {name: 2 for name in names(size) if name != done.champion}
    assert needed_a_decider == (games[-1].key == "G2.1")
    assert [match for match in games if match.clocks] == games[-4 - needed_a_decider :]


@pytest.mark.parametrize(("double", "label"), [(False, "Final"), (True, "Deciding final")])
def test_what_the_last_game_is_called(double, label):
    assert bracket_matches(names(2), double=double)[-1].label == label


@SIZES
@pytest.mark.parametrize("late", [1, 2, 3])
def test_late_teams_get_every_round_with_no_rematch_or_second_bye(size, late):
    rounds = min(3, size - 1)
    state = field(size, seeding_matches(names(size), rounds), Stage.SEEDING)
    for name in names(size + late)[size:]:
        state = with_late_team(state, name)
    assert set(Counter(frozenset(match.teams) for match in state.matches).values()) == {1}
    assert len({match.key for match in state.matches}) == len(state.matches)
    for number in range(1, rounds + 1):
        playing = [name for match in state.matches if match.round == number for name in match.teams]
        assert sorted(playing) == names(size + late)


def test_the_day_of_14_coaches_and_6_tables_has_three_seeding_rounds():
    assert (proposed_rounds(14, 6), proposed_rounds(4, 2), proposed_rounds(4, 0)) == (3, 3, 2)


def table(*games, size=4):
    matches = [
        Match(str(n), "", Stage.SEEDING, 1, f"T0{a}", f"T0{b}", result=Result(Side.HOME, How.PLAYED, x, y))
        for n, (a, b, x, y) in enumerate(games)
    ]
    return [(int(place.team[1:]), place.decided_by) for place in standings(field(size, matches, Stage.SEEDING))]


def test_each_tie_break_in_its_turn():
    assert table((2, 1, 1, 0), (1, 3, 50, 0))[:2] == [(2, "head to head"), (1, "head to head")]
    assert table((1, 3, 7, 0), (2, 4, 8, 0))[:2] == [(2, "point difference"), (1, "point difference")]
    assert table((1, 3, 14, 7), (2, 4, 7, 0))[:2] == [(2, "points allowed"), (1, "points allowed")]
    assert table((2, 3, 7, 0), (1, 4, 7, 0))[:2] == [(1, "lots"), (2, "lots")]
    circle = table((1, 2, 20, 0), (2, 3, 10, 0), (3, 1, 0, 0), size=3)
    assert circle == [(1, "point difference"), (2, "head to head"), (3, "head to head")]


@SIZES
def test_no_team_stands_above_one_that_the_deciding_rule_favours(size):
    chance = random.Random(size)
    matches = [
        replace(
            match,
            result=match.result
            or Result(chance.choice(list(Side)), How.PLAYED, chance.choice([0, 7]), chance.choice([0, 7])),
        )
        for match in seeding_matches(names(size), min(3, size - 1))
    ]
    places = standings(field(size, matches, Stage.SEEDING))
    assert sorted(place.team for place in places) == names(size)
    assert [place.wins for place in places] == sorted((place.wins for place in places), reverse=True)
    for wins in {place.wins for place in places}:
        tied = [place for place in places if place.wins == wins]
        if not any(len({place.team for place in tied} & set(match.teams)) == 2 for match in matches):
            keys = [(p.points_against - p.points_for, p.points_against, p.team) for p in tied]
            assert keys == sorted(keys)

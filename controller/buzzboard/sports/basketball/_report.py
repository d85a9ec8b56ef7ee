"""The box score and the play-by-play."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from buzzboard.sports import Event, GameReport, Sheet, Side
from buzzboard.sports.basketball._change import CourtEvent
from buzzboard.sports.basketball._decks import period_name
from buzzboard.sports.basketball._state import State
from buzzboard.sports.basketball._view import court_team


class BasketballCharts(TypedDict):
    """Basketball's report has none."""


def report(state: State, events: Sequence[Event]) -> GameReport:
    teams = [court_team(state, side) for side in Side]
    periods = [period_name(number) for number in range(1, len(teams[0]["by_period"]) + 1)]
    by_period = Sheet(
        "Score by quarter", ("Team", *periods, "Total"), [(t["name"], *t["by_period"], t["score"]) for t in teams]
    )
    plays = [
        (period_name(event.quarter), event.clock, event.text, f"{event.home_score}-{event.away_score}")
        for event in events
        if isinstance(event, CourtEvent) and event.type not in ("card", "possession")
    ]
    box_score = (*(_players(state, side, events) for side in Side), by_period)
    return GameReport(box_score, (), Sheet("Play by play", ("Quarter", "Left", "Play", "Score"), plays))


def _players(state: State, side: Side, events: Sequence[Event]) -> Sheet:
    """The first row is the sum of the others."""
    team, on_court = state.team(side), [event for event in events if isinstance(event, CourtEvent)]
    players = sorted(team.players, key=lambda player: -player.points)
    corrected_points = team.score - sum(event.points for event in on_court if event.team is side)
    corrected_fouls = sum(it.home_fouls_corrected if side is Side.HOME else it.away_fouls_corrected for it in on_court)
    unnamed_points = team.score - corrected_points - sum(player.points for player in players)
    unnamed_fouls = team.fouls - corrected_fouls - sum(player.fouls for player in players)
    others = (("No player named", unnamed_points, unnamed_fouls), ("Correction", corrected_points, corrected_fouls))
    rows = [
        ("Team", team.score, sum(player.assists for player in players), team.fouls),
        *((player.name, player.points, player.assists, player.fouls) for player in players),
        *((label, points, 0, fouls) for label, points, fouls in others if points or fouls),
    ]
    return Sheet(state.name(side), ("Player", "Points", "Assists", "Fouls"), rows)

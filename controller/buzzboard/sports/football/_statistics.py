"""A game's statistics, by team and by figure. The box score and a season's leaders are both built from these."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum

from buzzboard.sports import Event, FigureStatistics, Side, Statistics, TeamStatistics
from buzzboard.sports.football._events import GAINS, Loss, Penalised, Played, PlayKind, Scored, Turnover
from buzzboard.sports.football._state import State


class Total(StrEnum):
    RUSHES = "rushes"
    RUSH_YARDS = "rush_yards"
    CATCHES = "catches"
    CATCH_YARDS = "catch_yards"
    PASSES = "passes"
    COMPLETED = "completed"
    PASS_YARDS = "pass_yards"
    INTERCEPTED = "intercepted"
    RETURN_YARDS = "return_yards"
    POINTS = "points"
    TOUCHDOWNS = "touchdowns"
    FIELD_GOALS = "field_goals"
    TACKLES = "tackles"
    SACKS = "sacks"
    INTERCEPTIONS = "interceptions"
    # The rest are counted only for teams.
    FIRST_DOWNS = "first_downs"
    TOTAL_YARDS = "total_yards"
    TIMES_SACKED = "times_sacked"
    SACK_YARDS = "sack_yards"
    TURNOVERS = "turnovers"
    PUNTS = "punts"
    KICK_RETURN_YARDS = "kick_return_yards"
    PUNT_RETURN_YARDS = "punt_return_yards"
    PENALTIES = "penalties"
    PENALTY_YARDS = "penalty_yards"
    CORRECTED_POINTS = "corrected_points"
    """The part of a team's points that no play accounts for."""


Credit = dict[str, int]
_RUSHES = (PlayKind.RUN, PlayKind.SCRAMBLE)
_PASSES = (PlayKind.COMPLETE, PlayKind.INCOMPLETE, PlayKind.INTERCEPTED)
_DEFENSIVE_TOTALS = {PlayKind.SACK: Total.SACKS, PlayKind.INTERCEPTED: Total.INTERCEPTIONS}
_SCORING_TOTALS = {"touchdown": Total.TOUCHDOWNS, "field_goal": Total.FIELD_GOALS}


def statistics(state: State, events: Sequence[Event]) -> Statistics:
    teams: dict[Side, Counter[str]] = {side: Counter() for side in Side}
    figures: dict[Side, defaultdict[str, Counter[str]]] = {side: defaultdict(Counter) for side in Side}
    for team, event in _counted_events(events):
        teams[team].update(_team_credit(event))
        for side, number, credit in _figure_credits(event, team):
            teams[side].update(credit)
            if number:
                figures[side][number].update(credit)

    def team_statistics(side: Side) -> TeamStatistics:
        totals, score = teams[side], state.team(side).score
        totals[Total.CORRECTED_POINTS], totals[Total.POINTS] = score - totals[Total.POINTS], score
        names = {player.number: player.name for player in state.squad(side).roster}
        lines = [
            FigureStatistics(number=number, name=names.get(number), totals=dict(figures[side][number]))
            for number in sorted(figures[side], key=int)
        ]
        return {"totals": {name: total for name, total in totals.items() if total}, "figures": lines}

    return {"home": team_statistics(Side.HOME), "away": team_statistics(Side.AWAY)}


def _counted_events(events: Sequence[Event]) -> Iterator[tuple[Side, Event]]:
    """The events that a box score counts, each with its team. A one-play round is left out, with its turnovers."""
    in_one_play_round = False
    for event in events:
        if isinstance(event, Played):
            in_one_play_round = event.ball_on is not None and event.down is None
        lost_on_downs = isinstance(event, Turnover) and event.how is Loss.DOWNS
        if event.team and not lost_on_downs and not (in_one_play_round and isinstance(event, Played | Turnover)):
            yield event.team, event


def _team_credit(event: Event) -> Credit:
    """The totals that an event adds to its team but to no figure."""
    if isinstance(event, Penalised):
        return {Total.PENALTIES: 1, Total.PENALTY_YARDS: event.yards}
    if not isinstance(event, Played):
        return {Total.FIRST_DOWNS: int(event.type == "first_down"), Total.TURNOVERS: int(isinstance(event, Turnover))}
    by_kind: dict[PlayKind, Credit] = {
        PlayKind.SACK: {Total.TIMES_SACKED: 1, Total.SACK_YARDS: event.yards},
        PlayKind.PUNT: {Total.PUNTS: 1},
        PlayKind.KICK_RETURN: {Total.KICK_RETURN_YARDS: event.yards},
        PlayKind.PUNT_RETURN: {Total.PUNT_RETURN_YARDS: event.yards},
    }
    return {Total.TOTAL_YARDS: event.yards if event.kind in GAINS else 0, **by_kind.get(event.kind, {})}


def _figure_credits(event: Event, team: Side) -> Iterator[tuple[Side, str | None, Credit]]:
    """For each figure in the event: its side, its number if entered, and the totals it adds to itself and its team."""
    if isinstance(event, Scored):
        yield team, event.player, {Total.POINTS: event.points}
        if event.type in _SCORING_TOTALS:
            yield team, event.player, {_SCORING_TOTALS[event.type]: 1}
    if not isinstance(event, Played):
        return
    if event.kind in _RUSHES:
        yield team, event.player, {Total.RUSHES: 1, Total.RUSH_YARDS: event.yards}
    if event.kind in (PlayKind.KICK_RETURN, PlayKind.PUNT_RETURN):
        yield team, event.player, {Total.RETURN_YARDS: event.yards}
    if event.kind in _PASSES:
        yield team, event.passer, {Total.PASSES: 1}
    if event.kind is PlayKind.INTERCEPTED:
        yield team, event.passer, {Total.INTERCEPTED: 1}
    if event.kind is PlayKind.COMPLETE:
        yield team, event.player, {Total.CATCHES: 1, Total.CATCH_YARDS: event.yards}
        yield team, event.passer, {Total.COMPLETED: 1, Total.PASS_YARDS: event.yards}
    if event.kind in _DEFENSIVE_TOTALS or event.defender:
        yield team.other, event.defender, {_DEFENSIVE_TOTALS.get(event.kind, Total.TACKLES): 1}

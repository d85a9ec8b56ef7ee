"""One team's games and figures, and a match's result in words."""

from collections import Counter
from collections.abc import Iterator

from typing_extensions import TypedDict

from buzzboard.base import NotFound, ordinal
from buzzboard.league.leaders._rankings import (
    CATEGORIES,
    Rows,
    Sums,
    TeamSums,
    counted_matches,
    coverage,
    figure_lines,
    ranked,
)
from buzzboard.league.rules import How, Match, Outline, Place, Stage, Tournament, outline, standings
from buzzboard.sports import Sheet
from buzzboard.sports.football import Total


def result_words(state: Tournament, match: Match, team: str | None = None) -> str:
    """As that team would tell it, or else with the home team's score first. A game to come has no words."""
    result, winner = match.result, match.outcome()
    if result is None:
        is_left_behind = match.stage is Stage.SEEDING and state.stage is Stage.BRACKET
        return "Unfinished" if match.begun else "Not played" if is_left_behind else ""
    if match.in_question:
        return "In question"
    if result.how is How.BYE:
        return "Bye"
    if winner is None and not result.has_score:
        return f"Double {result.how}"
    scores = result.home_score, result.away_score
    first, second = scores[::-1] if team and team == match.away else scores
    how = f"{first}-{second}" if result.has_score else f"by {result.how}"
    if team:
        return f"{'Tied' if winner is None else 'Won' if winner == team else 'Lost'} {how}"
    return f"{winner} won {how}" if winner and first == second else how


_IN_EACH_GAME = {Total.RUSH_YARDS: "Rush", Total.PASS_YARDS: "Pass"}


class TeamPage(TypedDict):
    tournament: Outline
    name: str
    coach: str | None
    colour: str | None
    place: Place
    standing: str
    """Its place in words."""
    coverage: str
    games: Sheet
    figures: list[Sheet]
    """One for each category in which the team has done anything. Its last row is the team's total."""


def team_page(state: Tournament, sums: Sums, name: str) -> TeamPage:
    """A name that the team had before finds it too."""
    team = state.team_called(name)
    if team is None:
        raise NotFound(f"{state.name} has no team called '{name[:80]}'." if name else "The address names no team.")
    own = sums.teams.get(team.name, TeamSums())
    place = next(it for it in standings(state) if it.team == team.name)
    played = sum(team.name in match.teams for match in counted_matches(state))
    return {
        "tournament": outline(state),
        "name": team.name,
        "coach": team.coach,
        "colour": team.colour,
        "place": place,
        "standing": _standing(state, place),
        "coverage": coverage(len(own.games), played - len(own.games)),
        "games": _games(state, team.name, own),
        "figures": list(_figures(sums, team.name)) if own.games else [],
    }


def _standing(state: Tournament, place: Place) -> str:
    """The record is that of the standings, which leave the bracket out."""
    record = f"Won {place.wins}, lost {place.losses}" + (f", tied {place.ties}" if place.ties else "")
    placed = f"{ordinal(place.place)} in {place.division or 'the standings'}"
    where = "Withdrawn" if place.team in state.withdrawn() else placed
    words = f"{where}. {record}. Points: {place.points_for} for, {place.points_against} against."
    if any(match.stage is Stage.BRACKET and place.team in match.teams for match in state.matches):
        words = f"Before the {'playoffs' if state.is_season else 'bracket'}: {words}"
    return f"Champion. {words}" if state.champion == place.team else words


def _games(state: Tournament, team: str, own: TeamSums) -> Sheet:
    rows: Rows = []
    for match in state.matches:
        if team in match.teams:
            opponent, totals = match.away if match.home == team else match.home, own.games.get(match.key)
            where = "" if opponent is None else "Home" if match.home == team else "Away"
            yards = ("" if totals is None else totals.get(total, 0) for total in _IN_EACH_GAME)
            rows.append((match.label, where, opponent or "", result_words(state, match, team), *yards))
    return Sheet("Games", ("Game", "Where", "Opponent", "Result", *_IN_EACH_GAME.values()), rows)


def _figures(sums: Sums, team: str) -> Iterator[Sheet]:
    lines, totals = figure_lines(sums, [team]), sums.teams[team].totals
    corrected: dict[str, int] = {Total.POINTS: totals[Total.CORRECTED_POINTS]}
    rest = Counter(totals)
    for part in (corrected, *(line.totals for line in lines)):
        rest.subtract(part)
    others = {"Not credited to a figure": rest, "Points by correction": corrected}
    for category in CATEGORIES:
        rows: Rows = [(line.figure, *category.values(line.totals)) for _, line in ranked(lines, category)]
        rows += [(label, *values) for label, part in others.items() if any(values := category.values(part))]
        if rows:
            rows.append(("Total", *category.values(totals)))
            yield Sheet(category.title, ("Figure", *category.columns.values()), rows)

"""What a table is told: the match that it is offered, and in a season all the others that it may pick."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from buzzboard.base import Json, write_json
from buzzboard.league.rules._standings import seeds_are_outdated
from buzzboard.league.rules._state import Match, Stage, Team, Tournament
from buzzboard.sports import Member

MAX_FIXTURES_BYTES = 44 * 1024
"""With the rest of its message, that is within what a table reads."""


class OfferedTeam(TypedDict):
    name: str
    colour: str | None
    roster: tuple[Member, ...]
    short_name: NotRequired[str]
    """Only if the organiser gave one, since a table of an older release refuses what it does not know."""


class Offered(TypedDict):
    match_id: str
    label: str
    clocks: bool
    home: OfferedTeam
    away: OfferedTeam
    rules: Json


class Fixtures(TypedDict):
    """A season's games that can be played now. There may be hundreds, so each is as short as it can be."""

    name: str
    rules: Json
    clocks: bool
    teams: list[OfferedTeam]
    """With their rosters from inspection, as far as there is room. A table adds its own for the rest."""
    games: list[tuple[str, str, int, int]]
    """The soonest first: a `match_id`, a label, and the places of its home and away sides in `teams`."""
    adjourned: dict[str, str]
    """By `match_id`, the id of a game that was left unfinished on this table."""
    to_draw: NotRequired[Literal["schedule", "playoffs"]]
    """What the desk must draw before there is another game."""
    question: NotRequired[str]
    """What the desk has to settle. A coach who plays alone is seldom looking at it."""


def _rules(state: Tournament, stage: Stage) -> Json:
    """A game in the bracket must find a winner."""
    if stage is Stage.SEEDING or not state.rules_allow_ties:
        return state.rules
    football = state.rules["football"]
    return state.rules | {"football": football | {"overtime": football["overtime"] | {"ties": False}}}


def _offered_team(state: Tournament, team: Team) -> OfferedTeam:
    """A table gives a saved team whatever the offer leaves out."""
    if team.saved:
        return OfferedTeam(name=team.name, colour=None, roster=())
    inspected = state.inspection(team)
    roster = inspected.roster if inspected and inspected.status != "failed" else ()
    offered = OfferedTeam(name=team.name, colour=team.colour, roster=roster)
    if team.short_name:
        offered["short_name"] = team.short_name
    return offered


def assignments(state: Tournament) -> dict[str, Offered]:
    """By table: a match's `label`, and the fields of the `new_game` that starts it."""
    teams = {team.name: team for team in state.teams}
    return {
        match.table: {
            "match_id": state.match_id(match),
            "label": match.label,
            "clocks": match.clocks,
            "home": _offered_team(state, teams[match.home]),
            "away": _offered_team(state, teams[match.away]),
            "rules": _rules(state, match.stage),
        }
        for match in state.matches
        if match.table and match.home and match.away and state.has_its_table(match)
    }


def _question(state: Tournament) -> str | None:
    """Playing on settles outdated seeds."""
    if any(match.in_question for match in state.matches):
        return "A result that led to a playoff game has changed."
    if any(match.dispute for match in state.matches):
        return "A result is in dispute."
    if seeds_are_outdated(state) and not any(it.begun for it in state.matches if it.stage is Stage.BRACKET):
        return "A result has changed, and the playoffs no longer follow the standings."
    return None


def fixtures(state: Tournament, table: str) -> Fixtures | None:
    """Those that were left unfinished here come first, and those whose teams are wanted on another table last.

    If there is no room for all, the last are left out. The rosters get what room remains, the soonest needed first.
    """
    if not state.is_season:
        return None
    question = _question(state)
    if state.over and not question:
        return None
    cleared, places = state.cleared(), {team.name: place for place, team in enumerate(state.teams)}
    elsewhere = {team for it in state.matches if state.has_its_table(it) and it.table != table for team in it.teams}
    stage = Stage.SEEDING if state.ended_without_playoffs else state.stage

    def can_be_picked(match: Match) -> bool:
        has_its_rules = match.stage is stage or match.table == table  # An offer brings its own, and so does a game.
        is_due = has_its_rules and not (match.result or match.held or state.is_under_way(match))
        return is_due and table not in state.resting and len(cleared.intersection(match.teams)) == 2

    def left_here(match: Match) -> dict[str, str]:
        return {state.match_id(match): match.game_id} if match.game_id and match.table == table else {}

    matches = sorted(
        filter(can_be_picked, state.matches), key=lambda it: (not elsewhere.isdisjoint(it.teams), not left_here(it))
    )
    teams = [_offered_team(state, team) for team in state.teams]
    found = Fixtures(
        name=state.name, rules=_rules(state, stage), clocks=bool(state.draw and state.draw.clocks),
        teams=[team | {"roster": ()} for team in teams], games=[], adjourned={},
    )  # fmt: skip
    if state.stage is not Stage.BRACKET and all(match.result for match in state.matches):
        found["to_draw"] = "playoffs" if state.matches else "schedule"
    if question:
        found["question"] = question
    room = MAX_FIXTURES_BYTES - _size(found)
    if room < 0:  # The longest names can fill it by themselves. The table is then left with its offer.
        found["teams"] = []
        return found
    for match in matches:
        home, away = (places[team] for team in match.teams)
        game = state.match_id(match), match.label, home, away
        adjourned = left_here(match)
        if (room := room - _size(game) - 1 - (_size(adjourned) if adjourned else 0)) < 0:
            break
        found["games"].append(game)
        found["adjourned"] |= adjourned
    for place in dict.fromkeys(place for game in found["games"] for place in game[2:]):
        if (room := room - _size(teams[place]["roster"])) < 0:
            break
        found["teams"][place] = teams[place]
    return found


def _size(value: object) -> int:
    return len(write_json(value).encode())

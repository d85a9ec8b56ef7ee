"""What a table is told: the match that it is offered, and in a season all the others that it may pick."""

from typing import NotRequired

from typing_extensions import TypedDict

from buzzboard.common import Json, write_json
from buzzboard.sport import Member
from buzzboard.tournament._state import Match, Stage, Team, Tournament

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
    """Without their rosters, which a table takes from its saved teams."""
    games: list[tuple[str, str, int, int]]
    """The soonest first: a `match_id`, a label, and the places of its home and away sides in `teams`."""
    adjourned: dict[str, str]
    """By `match_id`, the id of a game that was left unfinished on this table."""


def _rules(state: Tournament, stage: Stage) -> Json:
    """A game in the bracket must find a winner."""
    if stage is Stage.SEEDING or not state.rules_allow_ties:
        return state.rules
    football = state.rules["football"]
    return state.rules | {"football": football | {"overtime": football["overtime"] | {"ties": False}}}


def _offered_team(team: Team, roster: tuple[Member, ...] = ()) -> OfferedTeam:
    """A table gives a saved team whatever the offer leaves out."""
    if team.saved:
        return OfferedTeam(name=team.name, colour=None, roster=())
    offered = OfferedTeam(name=team.name, colour=team.colour, roster=roster)
    if team.short_name:
        offered["short_name"] = team.short_name
    return offered


def assignments(state: Tournament) -> dict[str, Offered]:
    """By table: a match's `label`, and the fields of the `new_game` that starts it."""
    teams = {team.name: team for team in state.teams}

    def squad(name: str) -> OfferedTeam:
        inspected = state.inspection(teams[name])
        return _offered_team(teams[name], inspected.roster if inspected and inspected.status != "failed" else ())

    return {
        match.table: {
            "match_id": state.match_id(match),
            "label": match.label,
            "clocks": match.clocks,
            "home": squad(match.home),
            "away": squad(match.away),
            "rules": _rules(state, match.stage),
        }
        for match in state.matches
        if match.table and match.home and match.away and state.has_its_table(match)
    }


def fixtures(state: Tournament, table: str) -> Fixtures | None:
    """Those whose teams are wanted on another table come last. If there is no room for all, the last are left out."""
    if not state.is_season or state.over:
        return None
    cleared, places = state.cleared(), {team.name: place for place, team in enumerate(state.teams)}
    elsewhere = {team for it in state.matches if state.has_its_table(it) and it.table != table for team in it.teams}

    def can_be_picked(match: Match) -> bool:
        is_due = match.stage is state.stage and not (match.result or match.held or state.is_under_way(match))
        return is_due and table not in state.resting and len(cleared.intersection(match.teams)) == 2

    matches = sorted(filter(can_be_picked, state.matches), key=lambda match: not elsewhere.isdisjoint(match.teams))
    found = Fixtures(
        name=state.name, rules=_rules(state, state.stage), clocks=bool(state.draw and state.draw.clocks),
        teams=list(map(_offered_team, state.teams)), games=[], adjourned={},
    )  # fmt: skip
    room = MAX_FIXTURES_BYTES - _size(found)
    if room < 0:  # The longest names can fill it by themselves. The table is then left with its offer.
        found["teams"] = []
        return found
    for match in matches:
        home, away = (places[team] for team in match.teams)
        game = state.match_id(match), match.label, home, away
        adjourned = {game[0]: match.game_id} if match.game_id and match.table == table else {}
        if (room := room - _size(game) - 1 - (_size(adjourned) if adjourned else 0)) < 0:
            break
        found["games"].append(game)
        found["adjourned"] |= adjourned
    return found


def _size(value: object) -> int:
    return len(write_json(value).encode())

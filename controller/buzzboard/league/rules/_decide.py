"""What each of the desk's commands does."""

from collections.abc import Iterable
from dataclasses import replace

from buzzboard.base import Json, rules_called
from buzzboard.league.rules import _commands as desk
from buzzboard.league.rules._checks import Outcome, require, require_stage
from buzzboard.league.rules._draws import Shuffle, end_season, redraw, start_bracket, start_seeding
from buzzboard.league.rules._games import GameFact
from buzzboard.league.rules._match_changes import change_match
from buzzboard.league.rules._settle import settle
from buzzboard.league.rules._standings import seeds
from buzzboard.league.rules._state import Format, Stage, Tournament
from buzzboard.league.rules._team_changes import add_teams, change_team, set_divisions


def begin(
    command: desk.NewTournament, tournament_id: str, rules: Json, limits: Json, last: Tournament | None
) -> Tournament:
    old = _used_inspections(last, keep=command.keep_inspections) if last else ()
    inspects = command.format is Format.TOURNAMENT if command.inspection is None else command.inspection
    return Tournament(
        tournament_id, command.name, rules, limits, old_inspections=old, format=command.format, inspects=inspects
    )


def with_rules(state: Tournament, rules: Json, limits: Json) -> Outcome:
    require_stage(state, Stage.CHECK_IN)
    return replace(state, rules=rules, limits=limits), f"{rules_called(rules['name'])} chosen"


def reopened(state: Tournament, last: Tournament | None) -> Tournament:
    """The inspections that were made for others meanwhile do not count for it."""
    known = {*state.old_inspections, *(it.inspection_id for it in state.inspections)}
    others = (it for it in (_used_inspections(last, keep=False) if last else ()) if it not in known)
    return replace(state, old_inspections=(*state.old_inspections, *others))


def _used_inspections(last: Tournament, *, keep: bool) -> tuple[str, ...]:
    """A false start, with no game drawn, does not use up the day's inspections."""
    if keep or not last.matches:
        return last.old_inspections
    return (*last.old_inspections, *(it.inspection_id for it in last.inspections if it.status != "open"))


def decide(state: Tournament, command: desk.DeskCommand, shuffle: Shuffle, games: Iterable[GameFact] = ()) -> Outcome:
    """`games` are those that the tables have told of."""
    match command:
        case desk.Rename():
            state, label = replace(state, name=command.name), f"{state.name} renamed {command.name}"
        case desk.AddTeams():
            state, label = add_teams(state, command)
        case desk.SetDivisions():
            state, label = set_divisions(state, command)
        case desk.TeamCommand():
            state, label = change_team(state, command)
        case desk.StartSeeding():
            state, label = start_seeding(state, command, shuffle)
        case desk.SetSeeds():
            state, label = _set_seeds(state, command.teams)
        case desk.StartBracket():
            state, label = start_bracket(state, command)
        case desk.EndSeason():
            state, label = end_season(state, command)
        case desk.Redraw():
            state, label = redraw(state)
        case desk.UseTable():
            state, label = _use_table(state, command)
        case _:
            assert isinstance(command, desk.MatchCommand)
            state, label = change_match(state, command, games)
    return settle(state), label


def _use_table(state: Tournament, command: desk.UseTable) -> Outcome:
    resting = set(state.resting) - {command.table} if command.use else {*state.resting, command.table}
    return replace(state, resting=tuple(sorted(resting))), f"{command.table} is {'in use' if command.use else 'rested'}"


def _set_seeds(state: Tournament, order: tuple[str, ...]) -> Outcome:
    require_stage(state, Stage.SEEDING)
    require(not order or sorted(order) == sorted(seeds(state)), "wrong_seeds", "List each team that is still in, once.")
    return replace(
        state, seeds=order, seeds_by_hand=bool(order)
    ), "Seeds set by hand" if order else "Seeds follow the standings"

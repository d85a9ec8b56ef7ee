"""What each of the desk's commands does."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from buzzboard.common import Json, count
from buzzboard.tournament import _commands as desk
from buzzboard.tournament._bracket import bracket_matches
from buzzboard.tournament._checks import Outcome, require, require_stage
from buzzboard.tournament._match_changes import change_match
from buzzboard.tournament._schedule import round_robin_rounds, seeding_matches
from buzzboard.tournament._settle import settle
from buzzboard.tournament._standings import seeds
from buzzboard.tournament._state import Match, Stage, Tournament
from buzzboard.tournament._team_changes import add_teams, change_team

Shuffle = Callable[[Sequence[str]], Sequence[str]]


def begin(
    command: desk.NewTournament, tournament_id: str, rules: Json, limits: Json, last: Tournament | None
) -> Tournament:
    old_inspections = last.old_inspections if last else ()
    # A false start, with no game drawn, does not use up the day's inspections.
    if last and last.matches and not command.keep_inspections:
        old_inspections += tuple(it.inspection_id for it in last.inspections if it.status != "open")
    return Tournament(tournament_id, command.name, rules, limits, old_inspections=old_inspections)


def decide(state: Tournament, command: desk.DeskCommand, shuffle: Shuffle) -> Outcome:
    match command:
        case desk.AddTeams():
            state, label = add_teams(state, command)
        case desk.TeamCommand():
            state, label = change_team(state, command)
        case desk.StartSeeding():
            state, label = _start_seeding(state, command, shuffle)
        case desk.SetSeeds():
            state, label = _set_seeds(state, command.teams)
        case desk.StartBracket():
            state, label = _start_bracket(state, command)
        case desk.Redraw():
            state, label = _redraw(state)
        case desk.UseTable():
            state, label = _use_table(state, command)
        case _:
            assert isinstance(command, desk.MatchCommand)
            state, label = change_match(state, command)
    return settle(state), label


def _use_table(state: Tournament, command: desk.UseTable) -> Outcome:
    resting = set(state.resting) - {command.table} if command.use else {*state.resting, command.table}
    return replace(state, resting=tuple(sorted(resting))), f"{command.table} is {'in use' if command.use else 'rested'}"


def _start_seeding(state: Tournament, command: desk.StartSeeding, shuffle: Shuffle) -> Outcome:
    require_stage(state, Stage.CHECK_IN)
    lots = tuple(shuffle([team.name for team in state.teams if not team.withdrawn]))
    rounds, most = command.rounds, round_robin_rounds(len(lots))
    require(len(lots) >= 2, "too_few_teams", "A tournament needs two teams.")
    require(0 <= rounds <= most, "too_many_rounds", f"With no rematch, {len(lots)} teams can play 0 to {most} rounds.")
    matches = _numbered(state, [replace(match, clocks=command.clocks) for match in seeding_matches(lots, rounds)])
    return replace(state, stage=Stage.SEEDING, lots=lots, matches=matches), f"{count(rounds, 'seeding round')} drawn"


def _set_seeds(state: Tournament, order: tuple[str, ...]) -> Outcome:
    require_stage(state, Stage.SEEDING)
    require(not order or sorted(order) == sorted(seeds(state)), "wrong_seeds", "List each team that is still in, once.")
    return replace(
        state, seeds=order, seeds_by_hand=bool(order)
    ), "Seeds set by hand" if order else "Seeds follow the standings"


def _start_bracket(state: Tournament, command: desk.StartBracket) -> Outcome:
    require_stage(state, Stage.SEEDING)
    unplayed, order = sum(match.result is None for match in state.matches), seeds(state)
    require(not unplayed, "games_left", f"{count(unplayed, 'seeding game')} still to play or forfeit.")
    require(len(order) >= 2, "too_few_teams", "A bracket needs two teams.")
    bracket = bracket_matches(order, third_place=command.third_place, double=command.double_elimination)
    matches = (*state.matches, *_numbered(state, bracket))
    return replace(state, stage=Stage.BRACKET, seeds=tuple(order), matches=matches), "Bracket drawn"


def _numbered(state: Tournament, matches: list[Match]) -> tuple[Match, ...]:
    return tuple(replace(match, attempt=state.first_attempt) for match in matches)


def _redraw(state: Tournament) -> Outcome:
    require(state.stage is not Stage.CHECK_IN, "wrong_stage", "Nothing has been drawn yet.")
    for match in state.matches:
        reason = f"{match.title} has begun. Void it first."
        require(match.stage is not state.stage or not match.begun, "in_play", reason)
    matches = tuple(match for match in state.matches if match.stage is not state.stage)
    first_attempt = max((match.attempt for match in state.matches), default=state.first_attempt) + 1
    back = replace(state, matches=matches, first_attempt=first_attempt)
    if state.stage is Stage.BRACKET:
        return replace(
            back, stage=Stage.SEEDING, seeds=state.seeds if state.seeds_by_hand else ()
        ), "Bracket taken back"
    return replace(back, stage=Stage.CHECK_IN, lots=(), seeds=(), seeds_by_hand=False), "Seeding games taken back"

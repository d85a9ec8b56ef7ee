"""What each of the desk's commands does."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from buzzboard.common import Json, Refusal, count, name_key
from buzzboard.sport import Side
from buzzboard.tournament import _commands as desk
from buzzboard.tournament._schedule import bracket_matches, round_robin_rounds, seeding_matches
from buzzboard.tournament._settle import settle
from buzzboard.tournament._standings import standings
from buzzboard.tournament._state import How, Match, Result, Stage, Team, Tournament

Shuffle = Callable[[Sequence[str]], Sequence[str]]
Outcome = tuple[Tournament, str]
"""The new state, and what was done, in words."""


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
            state, label = _add_teams(state, command)
        case desk.DropTeam() | desk.Waive():
            state, label = _change_team(state, command)
        case desk.StartSeeding():
            state, label = _start_seeding(state, command.rounds, shuffle)
        case desk.SetSeeds():
            state, label = _set_seeds(state, command.teams)
        case desk.StartBracket():
            state, label = _start_bracket(state, third_place=command.third_place)
        case desk.Redraw():
            state, label = _redraw(state)
        case desk.UseTable():
            state, label = _use_table(state, command)
        case _:
            assert isinstance(command, desk.Send | desk.Rule | desk.TypeResult | desk.Forfeit)
            state, label = _change_match(state, command)
    return settle(state), label


def seeds(state: Tournament) -> list[str]:
    withdrawn = {team.name for team in state.teams if team.withdrawn}
    return [name for name in state.seeds or [place.team for place in standings(state)] if name not in withdrawn]


def _require(holds: object, code: str, message: str) -> None:
    if not holds:
        raise Refusal(code, message)


def _at(state: Tournament, stage: Stage) -> None:
    reasons = {
        Stage.CHECK_IN: "The seeding games must be drawn first.",
        Stage.SEEDING: "Check-in is over. To change the entries, take back the draw.",
        Stage.BRACKET: "The bracket has been drawn.",
    }
    _require(state.stage is stage, "wrong_stage", reasons[state.stage])


def _add_teams(state: Tournament, command: desk.AddTeams) -> Outcome:
    _at(state, Stage.CHECK_IN)
    teams = {name_key(team.name): team for team in state.teams}
    for new in command.teams:
        _require(name_key(new.name) not in teams, "duplicate_team", f"There is already a team called {new.name}.")
        teams[name_key(new.name)] = Team(new.name, new.coach, new.colour, short_name=new.short_name)
    _require(len(teams) <= desk.MAX_TEAMS, "too_many_teams", f"A tournament has at most {desk.MAX_TEAMS} teams.")
    return replace(state, teams=tuple(teams.values())), f"{count(len(command.teams), 'team')} entered"


def _change_team(state: Tournament, command: desk.DropTeam | desk.Waive) -> Outcome:
    old = next((team for team in state.teams if team.name == command.team), None)
    if old is None:
        raise Refusal("no_such_team", f"There is no team called {command.team}.")
    new: Team | None = None
    if isinstance(command, desk.Waive):
        new, label = replace(old, waiver=command.reason), "may play without passing inspection"
    elif command.type == "withdraw":
        new, label = replace(old, withdrawn=True), "withdrew"
    else:
        _at(state, Stage.CHECK_IN)
        label = "removed"
    teams = (new if team is old else team for team in state.teams)
    return replace(state, teams=tuple(filter(None, teams))), f"{old.name} {label}"


def _use_table(state: Tournament, command: desk.UseTable) -> Outcome:
    resting = set(state.resting) - {command.table} if command.use else {*state.resting, command.table}
    return replace(state, resting=tuple(sorted(resting))), f"{command.table} is {'in use' if command.use else 'rested'}"


def _start_seeding(state: Tournament, rounds: int, shuffle: Shuffle) -> Outcome:
    _at(state, Stage.CHECK_IN)
    lots = tuple(shuffle([team.name for team in state.teams if not team.withdrawn]))
    most = round_robin_rounds(len(lots))
    _require(len(lots) >= 2, "too_few_teams", "A tournament needs two teams.")
    _require(0 <= rounds <= most, "too_many_rounds", f"With no rematch, {len(lots)} teams can play 0 to {most} rounds.")
    matches = _numbered(state, seeding_matches(lots, rounds))
    return replace(state, stage=Stage.SEEDING, lots=lots, matches=matches), f"{count(rounds, 'seeding round')} drawn"


def _set_seeds(state: Tournament, order: tuple[str, ...]) -> Outcome:
    _at(state, Stage.SEEDING)
    _require(
        not order or sorted(order) == sorted(seeds(state)), "wrong_seeds", "List each team that is still in, once."
    )
    return replace(
        state, seeds=order, seeds_by_hand=bool(order)
    ), "Seeds set by hand" if order else "Seeds follow the standings"


def _start_bracket(state: Tournament, *, third_place: bool) -> Outcome:
    _at(state, Stage.SEEDING)
    unplayed, order = sum(match.result is None for match in state.matches), seeds(state)
    _require(not unplayed, "games_left", f"{count(unplayed, 'seeding game')} still to play or forfeit.")
    _require(len(order) >= 2, "too_few_teams", "A bracket needs two teams.")
    matches = (*state.matches, *_numbered(state, bracket_matches(order, third_place=third_place)))
    return replace(state, stage=Stage.BRACKET, seeds=tuple(order), matches=matches), "Bracket drawn"


def _numbered(state: Tournament, matches: list[Match]) -> tuple[Match, ...]:
    return tuple(replace(match, attempt=state.first_attempt) for match in matches)


def _redraw(state: Tournament) -> Outcome:
    _require(state.stage is not Stage.CHECK_IN, "wrong_stage", "Nothing has been drawn yet.")
    for match in state.matches:
        reason = f"{match.home} v {match.away} has begun. Void it first."
        _require(match.stage is not state.stage or not match.begun, "in_play", reason)
    matches = tuple(match for match in state.matches if match.stage is not state.stage)
    first_attempt = max((match.attempt for match in state.matches), default=state.first_attempt) + 1
    back = replace(state, matches=matches, first_attempt=first_attempt)
    if state.stage is Stage.BRACKET:
        return replace(
            back, stage=Stage.SEEDING, seeds=state.seeds if state.seeds_by_hand else ()
        ), "Bracket taken back"
    return replace(back, stage=Stage.CHECK_IN, lots=(), seeds=(), seeds_by_hand=False), "Seeding games taken back"


def _change_match(state: Tournament, command: desk.Send | desk.Rule | desk.TypeResult | desk.Forfeit) -> Outcome:
    match = next((match for match in state.matches if match.key == command.match), None)
    if match is None or len(match.teams) < 2:
        raise Refusal("no_such_match", "No match with two teams has that key.")
    title = f"{match.home} v {match.away}"
    if isinstance(command, desk.TypeResult | desk.Forfeit):
        _require(command.teams in (None, match.teams), "stale_teams", f"That match is now {title}.")
        result = _typed(command)
        label = f"{title}: {'forfeit' if result.how is How.FORFEIT else f'{result.home_score}-{result.away_score}'}"
        return state.with_match(replace(match, result=result, dispute=None)), label
    if command.type == "keep" and match.dispute and not match.in_question:
        dismissed = (*match.dismissed, match.dispute)
        return state.with_match(
            replace(match, dispute=None, dismissed=dismissed)
        ), f"{title}: the table's report dismissed"
    if command.type == "keep":
        _require(match.in_question, "no_question", "That match is not in question.")
        return state.with_match(replace(match, kept=True, in_question=False)), f"{title} stands"
    if command.type == "void":
        _require(match.begun, "not_begun", "That match has no game or result to void.")
        return state.with_match(match.voided()), f"{title} voided"
    _require(not match.begun and match.result is None, "begun", "That match has begun. Void it first.")
    if isinstance(command, desk.Send):
        return _send(state, match, command.table), f"{title} sent to {command.table or 'the queue'}"
    return state.with_match(replace(match, held=True, table=None)), f"{title} held back"


def _typed(command: desk.TypeResult | desk.Forfeit) -> Result:
    if isinstance(command, desk.Forfeit):
        return Result(command.side.other, How.FORFEIT)
    lead = command.home_score - command.away_score
    winner = command.winner if lead == 0 else Side.HOME if lead > 0 else Side.AWAY
    if winner is None or command.winner not in (None, winner):
        raise Refusal("wrong_winner", "A level score needs its winner, and otherwise the higher score wins.")
    return Result(winner, How.PAPER, command.home_score, command.away_score)


def _send(state: Tournament, match: Match, table: str | None) -> Tournament:
    if table is not None:
        _require(table in set(state.online) - set(state.resting), "no_such_table", f"{table} is offline or rested.")
        blocked = ", ".join(sorted(set(match.teams) - state.cleared()))
        _require(not blocked, "not_inspected", f"Not through inspection: {blocked}. Waive that, or wait.")
        for other in state.matches:
            if (
                other.result is None
                and other is not match
                and (other.table == table or {*other.teams} & {*match.teams})
            ):
                _require(not other.begun, "in_play", f"{other.home} v {other.away} is under way on {other.table}.")
                state = state.with_match(replace(other, table=None)) if other.table else state
    return state.with_match(replace(match, held=False, table=table))

"""Playing out a fast break from the chart, and RPG picks."""

from buzzboard.base import Refusal
from buzzboard.sports.basketball._change import Change
from buzzboard.sports.basketball._chart import Grade, Outcome, Position, Role, column, look_up, random_position
from buzzboard.sports.basketball._commands import FastBreak, Purpose, RandomPlayer
from buzzboard.sports.basketball._decks import draw
from buzzboard.sports.basketball._players import is_tired
from buzzboard.sports.basketball._plays import charge_foul, score_basket
from buzzboard.sports.basketball._state import Break, HomeTimeout, Team

OUTCOME_WORDS = {
    Outcome.SCORE: "{} scores",
    Outcome.SHOOTING_FOUL: "{} is fouled shooting: play the shot",
    Outcome.FOUL: "{} is fouled before the shot",
    Outcome.ADVANCE: "the defense gets back: advance on the next card",
    Outcome.MISS: "{} misses: rebound on the next card, with no additions for the defense",
    Outcome.WILD_THROW: "wild throw by {}",
    Outcome.CHARGE: "{} charges",
}


def grades(team: Team) -> tuple[Grade | None, Grade | None]:
    """For offense and defense. Any fatigue on the court costs one letter."""
    if not is_tired(team):
        return team.offense, team.defense
    return team.offense.lowered if team.offense else None, team.defense.lowered if team.defense else None


def fast_break(change: Change, command: FastBreak) -> None:
    side, state = command.team, change.state
    change.set_team(side, offense=command.offense or state.team(side).offense)
    change.set_team(side.other, defense=command.defense or state.team(side.other).defense)
    offense, _ = grades(change.state.team(side))
    _, defense = grades(change.state.team(side.other))
    if offense is None or defense is None:
        raise Refusal("grades_needed", "A fast break needs this team's offense grade and the other's defense grade.")
    started = Break(side, column(offense, defense), command.roll, change.optional(side, command.originator))
    change.give_ball(side)
    change.set(home_timeout=HomeTimeout.OWED if state.home_timeout else None)
    draw(change, Purpose.FOUL_NUMBER)
    line = look_up(started.column, started.roll)
    if Role.RPG in (line.player, line.other):
        change.set(awaiting_rpg=started)
        _tell(change, started, f"{OUTCOME_WORDS[line.outcome].format(line.player)}. An RPG pick comes next")
    else:
        _finish(change, started, None)


def rpg(change: Change, command: RandomPlayer) -> None:
    picked, waiting = random_position(command.roll), change.state.awaiting_rpg
    change.tell("rpg", f"RPG {command.roll} picks the {picked}.")
    draw(change, Purpose.RPG)
    if waiting:
        change.set(awaiting_rpg=None)
        _finish(change, waiting, picked)


def _tell(change: Change, started: Break, words: str) -> None:
    text = f"{change.state.name(started.team)} fast break, {started.roll} in column {started.column}: {words}."
    change.tell("fast_break", text, started.team)


def _finish(change: Change, started: Break, picked: Position | None) -> None:
    side, line = started.team, look_up(started.column, started.roll)
    team, defense = change.state.team(side), change.state.team(side.other)
    position, other = (picked if role is Role.RPG else role for role in (line.player, line.other))
    player = team.at(position) if isinstance(position, Position) else None
    _tell(change, started, OUTCOME_WORDS[line.outcome].format("" if player is None else team.players[player].name))
    if line.outcome is Outcome.SCORE:
        assist = team.at(other) if isinstance(other, Position) else started.originator
        score_basket(change, side, change.rules.fast_break_points, player, None if assist == player else assist)
    elif line.outcome in (Outcome.FOUL, Outcome.SHOOTING_FOUL):
        assert isinstance(position, Position)
        fouler = defense.at(other) if isinstance(other, Position) else defense.defender_of(position)
        charge_foul(change, side.other, fouler)
        change.tell("foul", f"Foul on {change.state.name(side.other, fouler)}.", side.other)
    elif line.outcome is not Outcome.ADVANCE:
        if line.outcome is Outcome.CHARGE:
            charge_foul(change, side, player)
        change.give_ball(None if line.outcome is Outcome.MISS else side.other)

"""Baskets, fouls, shots, home court points, fast breaks and random player (RPG) picks."""

from buzzboard.base import Refusal, count
from buzzboard.sports import Side, given_or, with_points
from buzzboard.sports.basketball import _commands as commands
from buzzboard.sports.basketball._change import Change
from buzzboard.sports.basketball._chart import Grade, Outcome, Position, Role, column, look_up, random_position
from buzzboard.sports.basketball._commands import Purpose, Spend
from buzzboard.sports.basketball._decks import draw
from buzzboard.sports.basketball._players import condition, has_fatigue
from buzzboard.sports.basketball._state import Break, HomeTimeout, Pause, Team


def add_points(change: Change, side: Side, points: int, player: int | None = None) -> None:
    change.set_team(side, by_period=with_points(change.state.team(side).by_period, change.state.quarter, points))
    change.credit(side, player, points=points)


def score_basket(change: Change, side: Side, points: int, player: int | None, assist: int | None) -> None:
    add_points(change, side, points, player)
    change.credit(side, assist, assists=1)
    change.give_ball(side.other)
    helped = "" if assist is None else f", assisted by {change.state.team(side).players[assist].name}"
    change.log("basket", f"{change.state.name(side, player)}: {points} points{helped}.", side, points)


def charge_foul(change: Change, side: Side, player: int | None, amount: int = 1) -> None:
    change.set_team(side, fouls=change.state.team(side).fouls + amount)
    change.credit(side, player, fouls=amount)
    change.set(last_foul=(side, player) if amount > 0 else None)


def basket(change: Change, command: commands.Basket) -> None:
    player, assist = (change.optional_player(command.team, name) for name in (command.player, command.assist))
    if assist is not None and assist == player:
        raise Refusal("own_assist", "A player cannot assist his own basket.")
    score_basket(change, command.team, command.points, player, assist)


def free_throw(change: Change, command: commands.FreeThrow) -> None:
    player, points = change.optional_player(command.team, command.player), int(command.made)
    add_points(change, command.team, points, player)
    text = f"{change.state.name(command.team, player)}: free throw {'made' if points else 'missed'}."
    change.log("free_throw", text, command.team, points)
    draw(change, Purpose.FREE_THROW)


def foul(change: Change, command: commands.Foul) -> None:
    player = change.optional_player(command.team, command.player)
    charge_foul(change, command.team, player)
    if command.deliberate:
        change.set(pause=Pause.DELIBERATE_FOUL)
    label = "Deliberate foul" if command.deliberate else "Foul"
    change.log("foul", f"{label} on {change.state.name(command.team, player)}.", command.team)


def possession(change: Change, command: commands.ByTeam) -> None:
    change.give_ball(command.team)
    change.log("possession", f"{change.state.name(command.team)} have the ball.", command.team)


def violation(change: Change, _: commands.Plain) -> None:
    side = change.state.possession
    if change.state.advances <= change.rules.advances:
        raise Refusal("no_violation", "A 24-second violation comes only when the extra advance brings no shot.")
    change.give_ball(side.other if side else None)
    change.log("violation", "24-second violation.", side)


def shot(change: Change, command: commands.Shot) -> None:
    state, side = change.state, command.team
    shooter = change.find_player(side, command.player)
    position = state.team(side).position(shooter)
    assert position
    card, who = condition(state.team(side), shooter).ratings, state.name(side, shooter)
    fg = given_or(command.fg, card.get("fg"))
    attempts = given_or(command.attempts, card.get("attempts"))

    def adjusted(by: int) -> str:
        return f"FG {by:+}" if fg is None else f"FG {fg} becomes {max(0, fg + by)}"

    if command.kind == "assisted":
        text = f"{who}, assisted: {adjusted(change.rules.assist_bonus)}. No pass number, Defense Rate or block applies."
        change.log("shot", text, side)
        return
    if state.advances < change.rules.advances and not state.late and not command.override:
        reason = "A shot is forced only with no advance left, or by choice in the late window."
        raise Refusal("not_forced", reason, overridable=True)
    if command.pass_number is None or attempts is None:
        raise Refusal("numbers_needed", "A forced shot needs the pass number, and the shooter's Attempts.")
    defense = state.team(side.other)
    blocks = given_or(command.blocks, condition(defense, defense.defender_of(position)).ratings.get("blocks"))
    if blocks is None:
        blocking = "The block rate doubles, and 0 becomes 1"
    else:
        blocking = f"Block rate {blocks} becomes {1 if blocks == 0 else 2 * blocks}"
    shortfall = max(0, command.pass_number - attempts)
    change.log("shot", f"{who}, forced: {adjusted(-shortfall)}. {blocking}.", side)


def home_court(change: Change, command: commands.HomeCourt) -> None:
    state, spend = change.state, command.spend
    cost: int = getattr(change.rules.home_court_costs, spend)
    if cost > state.home_court:
        raise Refusal("no_points", f"That costs {count(cost, 'home court point')}, and {state.home_court} remain.")
    if spend is Spend.IGNORE_REST:
        _ignore_rest(change, command.player)
    elif spend is Spend.STEAL_TO_FOUL:
        charge_foul(change, Side.AWAY, change.optional_player(Side.AWAY, command.player))
    elif spend is not Spend.REBOUND and state.last_foul:
        if state.last_foul[0] is Side.AWAY:
            raise Refusal("not_home_foul", "The last foul was the visitors'.")
        charge_foul(change, *state.last_foul, -1)
    already_has_ball = spend is Spend.STEAL_TO_FOUL and state.possession is Side.HOME
    if spend not in (Spend.IGNORE_FOUL, Spend.IGNORE_REST) and not already_has_ball:
        change.give_ball(Side.HOME)
    change.set(home_court=state.home_court - cost)
    change.log("home_court", f"Home court: {SPEND_LABELS[spend].lower()}, for {cost}.", Side.HOME)


SPEND_LABELS = {
    Spend.FOUL_TO_STEAL: "Turn a foul into a steal",
    Spend.STEAL_TO_FOUL: "Turn a steal into a foul",
    Spend.REBOUND: "Take the highest rebound",
    Spend.IGNORE_FOUL: "Ignore a foul",
    Spend.IGNORE_REST: "Ignore a Mandatory Rest",
}


def _ignore_rest(change: Change, name: str | None) -> None:
    state = change.state
    resting = [index for index, player in enumerate(state.home.players) if player.resting_from]
    if name is not None:
        resting = [index for index in resting if index == change.find_player(Side.HOME, name, on_court=False)]
    if state.pause not in (Pause.TIMEOUT, Pause.PERIOD):
        raise Refusal("not_now", "A Mandatory Rest can be ignored only after a timeout or a period's end.")
    if len(resting) != 1:
        raise Refusal("not_resting", "Name the one home player whose rest is to be ignored.")
    change.set_player(Side.HOME, resting[0], resting_from=None)


OUTCOME_TEXT = {
    Outcome.SCORE: "{} scores",
    Outcome.SHOOTING_FOUL: "{} is fouled shooting: play the shot",
    Outcome.FOUL: "{} is fouled before the shot",
    Outcome.ADVANCE: "the defense gets back: advance on the next card",
    Outcome.MISS: "{} misses: rebound on the next card, with no additions for the defense",
    Outcome.WILD_THROW: "wild throw by {}",
    Outcome.CHARGE: "{} charges",
}


def grades(team: Team) -> tuple[Grade | None, Grade | None]:
    """The team's offense and defense grades. Each drops one letter if any player on the court is fatigued."""
    if not has_fatigue(team):
        return team.offense, team.defense
    return team.offense.lowered if team.offense else None, team.defense.lowered if team.defense else None


def fast_break(change: Change, command: commands.FastBreak) -> None:
    side, state = command.team, change.state
    change.set_team(side, offense=command.offense or state.team(side).offense)
    change.set_team(side.other, defense=command.defense or state.team(side.other).defense)
    offense, _ = grades(change.state.team(side))
    _, defense = grades(change.state.team(side.other))
    if offense is None or defense is None:
        raise Refusal("grades_needed", "A fast break needs this team's offense grade and the other's defense grade.")
    started = Break(side, column(offense, defense), command.roll, change.optional_player(side, command.originator))
    change.give_ball(side)
    change.set(home_timeout=HomeTimeout.OWED if state.home_timeout else None)
    draw(change, Purpose.FOUL_NUMBER)
    line = look_up(started.column, started.roll)
    if Role.RPG in (line.player, line.other):
        change.set(awaiting_rpg=started)
        _log_break(change, started, f"{OUTCOME_TEXT[line.outcome].format(line.player)}. An RPG pick comes next")
    else:
        _finish_break(change, started, None)


def rpg(change: Change, command: commands.RandomPlayer) -> None:
    picked, waiting = random_position(command.roll), change.state.awaiting_rpg
    change.log("rpg", f"RPG {command.roll} picks the {picked}.")
    draw(change, Purpose.RPG)
    if waiting:
        change.set(awaiting_rpg=None)
        _finish_break(change, waiting, picked)


def _log_break(change: Change, started: Break, label: str) -> None:
    text = f"{change.state.name(started.team)} fast break, {started.roll} in column {started.column}: {label}."
    change.log("fast_break", text, started.team)


def _finish_break(change: Change, started: Break, picked: Position | None) -> None:
    side, line = started.team, look_up(started.column, started.roll)
    team, defense = change.state.team(side), change.state.team(side.other)
    position, other = (picked if role is Role.RPG else role for role in (line.player, line.other))
    player = team.at(position) if isinstance(position, Position) else None
    _log_break(change, started, OUTCOME_TEXT[line.outcome].format("" if player is None else team.players[player].name))
    if line.outcome is Outcome.SCORE:
        assist = team.at(other) if isinstance(other, Position) else started.originator
        score_basket(change, side, change.rules.fast_break_points, player, None if assist == player else assist)
    elif line.outcome in (Outcome.FOUL, Outcome.SHOOTING_FOUL):
        assert isinstance(position, Position)
        fouler = defense.at(other) if isinstance(other, Position) else defense.defender_of(position)
        charge_foul(change, side.other, fouler)
        change.log("foul", f"Foul on {change.state.name(side.other, fouler)}.", side.other)
    elif line.outcome is not Outcome.ADVANCE:
        if line.outcome is Outcome.CHARGE:
            charge_foul(change, side, player)
        change.give_ball(None if line.outcome is Outcome.MISS else side.other)

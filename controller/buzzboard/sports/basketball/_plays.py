"""Baskets, fouls, shots, and home court points."""

from buzzboard.base import Refusal, count
from buzzboard.sports import Side, given_or, with_points
from buzzboard.sports.basketball._change import Change
from buzzboard.sports.basketball._commands import (
    Basket,
    ByTeam,
    Foul,
    FreeThrow,
    HomeCourt,
    Plain,
    Purpose,
    Shot,
    Spend,
)
from buzzboard.sports.basketball._decks import draw
from buzzboard.sports.basketball._players import condition
from buzzboard.sports.basketball._state import Pause


def add_points(change: Change, side: Side, points: int, player: int | None = None) -> None:
    change.set_team(side, by_period=with_points(change.state.team(side).by_period, change.state.quarter, points))
    change.credit(side, player, points=points)


def score_basket(change: Change, side: Side, points: int, player: int | None, assist: int | None) -> None:
    add_points(change, side, points, player)
    change.credit(side, assist, assists=1)
    change.give_ball(side.other)
    helped = "" if assist is None else f", assisted by {change.state.team(side).players[assist].name}"
    change.tell("basket", f"{change.state.name(side, player)}: {points} points{helped}.", side, points)


def charge_foul(change: Change, side: Side, player: int | None, amount: int = 1) -> None:
    change.set_team(side, fouls=change.state.team(side).fouls + amount)
    change.credit(side, player, fouls=amount)
    change.set(last_foul=(side, player) if amount > 0 else None)


def basket(change: Change, command: Basket) -> None:
    player, assist = (change.optional(command.team, name) for name in (command.player, command.assist))
    if assist is not None and assist == player:
        raise Refusal("own_assist", "A player cannot assist his own basket.")
    score_basket(change, command.team, command.points, player, assist)


def free_throw(change: Change, command: FreeThrow) -> None:
    player, points = change.optional(command.team, command.player), int(command.made)
    add_points(change, command.team, points, player)
    text = f"{change.state.name(command.team, player)}: free throw {'made' if points else 'missed'}."
    change.tell("free_throw", text, command.team, points)
    draw(change, Purpose.FREE_THROW)


def foul(change: Change, command: Foul) -> None:
    player = change.optional(command.team, command.player)
    charge_foul(change, command.team, player)
    if command.deliberate:
        change.set(pause=Pause.DELIBERATE_FOUL)
    words = "Deliberate foul" if command.deliberate else "Foul"
    change.tell("foul", f"{words} on {change.state.name(command.team, player)}.", command.team)


def possession(change: Change, command: ByTeam) -> None:
    change.give_ball(command.team)
    change.tell("possession", f"{change.state.name(command.team)} have the ball.", command.team)


def violation(change: Change, _: Plain) -> None:
    side = change.state.possession
    if change.state.advances <= change.rules.advances:
        raise Refusal("no_violation", "A 24-second violation comes only when the extra advance brings no shot.")
    change.give_ball(side.other if side else None)
    change.tell("violation", "24-second violation.", side)


def shot(change: Change, command: Shot) -> None:
    state, side = change.state, command.team
    shooter = change.find(side, command.player)
    position = state.team(side).position(shooter)
    assert position
    card, who = condition(state.team(side), shooter).ratings, state.name(side, shooter)
    fg = given_or(command.fg, card.get("fg"))
    attempts = given_or(command.attempts, card.get("attempts"))

    def adjusted(by: int) -> str:
        return f"FG {by:+}" if fg is None else f"FG {fg} becomes {max(0, fg + by)}"

    if command.kind == "assisted":
        text = f"{who}, assisted: {adjusted(change.rules.assist_bonus)}. No pass number, Defense Rate or block applies."
        change.tell("shot", text, side)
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
    change.tell("shot", f"{who}, forced: {adjusted(-shortfall)}. {blocking}.", side)


def home_court(change: Change, command: HomeCourt) -> None:
    state, spend = change.state, command.spend
    cost: int = getattr(change.rules.home_court_costs, spend)
    if cost > state.home_court:
        raise Refusal("no_points", f"That costs {count(cost, 'home court point')}, and {state.home_court} remain.")
    if spend is Spend.IGNORE_REST:
        _ignore_rest(change, command.player)
    elif spend is Spend.STEAL_TO_FOUL:
        charge_foul(change, Side.AWAY, change.optional(Side.AWAY, command.player))
    elif spend is not Spend.REBOUND and state.last_foul:
        if state.last_foul[0] is Side.AWAY:
            raise Refusal("not_home_foul", "The last foul was the visitors'.")
        charge_foul(change, *state.last_foul, -1)
    keeps_its_own = spend is Spend.STEAL_TO_FOUL and state.possession is Side.HOME
    if spend not in (Spend.IGNORE_FOUL, Spend.IGNORE_REST) and not keeps_its_own:
        change.give_ball(Side.HOME)
    change.set(home_court=state.home_court - cost)
    change.tell("home_court", f"Home court: {SPEND_WORDS[spend].lower()}, for {cost}.", Side.HOME)


SPEND_WORDS = {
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
        resting = [index for index in resting if index == change.find(Side.HOME, name, on_court=False)]
    if state.pause not in (Pause.TIMEOUT, Pause.PERIOD):
        raise Refusal("not_now", "A Mandatory Rest can be ignored only after a timeout or a period's end.")
    if len(resting) != 1:
        raise Refusal("not_resting", "Name the one home player whose rest is to be ignored.")
    change.set_player(Side.HOME, resting[0], resting_from=None)

"""What each of a game's commands does, at a table and in a replay alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from buzzboard.common import DELIVERY_FIELDS, BuzzboardError, Json, Malformed, Refusal, nearest, validate
from buzzboard.games._kinds import GAME, GAME_KINDS, move_of
from buzzboard.records import Advance, Begin, Close, Move, Plan, PutBack, Record, Replace, TakeBack, TakeUp
from buzzboard.rulesets import DEFAULT_SPORT, SPORTS, Rulesets, built_in, match_rules
from buzzboard.sport import NO_GAME, Amend, Command, Dice, Event, NewGame, PutAway, Redo, Reopen, Seen, Undo, parse

OpenGame = Record[Any] | None


@dataclass(frozen=True, slots=True, kw_only=True)
class GameMoved(Event):
    """A game was taken off the table, or put back on it."""

    type: Literal["game_reopened", "game_put_away"]


@dataclass(frozen=True, slots=True)
class GamePlanner:
    rulesets: Rulesets
    new_id: Callable[[], str]
    dice: Dice | None = None
    """With none, nothing may be left to chance."""
    complete_teams: Callable[[Json], Json] = lambda request: request
    """May add to a `new_game`."""
    seen: Callable[[], Seen] = Seen
    noun = GAME
    moved_on = "The game has moved on since this was entered, perhaps from another console."

    def complete(self, request: Json, current: OpenGame) -> Json:
        if request.get("type") == "new_game":
            return self.complete_teams(request)
        if current is None or self.dice is None:
            return request
        sport = SPORTS[current.kind.name]
        if request.get("type") == "amend" and isinstance(replacement := request.get("with"), dict):
            return request | {"with": sport.draw(current.state, replacement, self.dice)}
        return sport.witness(sport.draw(current.state, request, self.dice), self.seen())

    def parse(self, request: Json, current: OpenGame) -> Command:
        match request.get("type"):
            case "new_game":
                name = request.get("sport", DEFAULT_SPORT)
                if not isinstance(name, str) or name not in SPORTS:
                    raise Malformed(f"unknown sport '{str(name)[:40]}': {nearest(str(name), SPORTS)}")
                return validate(SPORTS[name].commands["new_game"], request)
            case "reopen":
                return validate(Reopen, request)
            case "put_away":
                return validate(PutAway, request)
        if current is None:
            raise _why_not_without_a_game(request)
        return parse(SPORTS[current.kind.name], request)

    def plan(self, command: Command, request: Json, current: OpenGame) -> Plan[Any]:
        if isinstance(command, NewGame):
            return self._start(command, request)
        if isinstance(command, Reopen):
            return TakeUp(
                command.game_id,
                [GameMoved(type="game_reopened", text="A past game is back on the table.")],
                if_absent=Refusal("no_such_game", "This table has no game with that id."),
            )
        if current is None:
            raise Refusal(*NO_GAME)
        if isinstance(command, PutAway):
            return Close([GameMoved(type="game_put_away", text="The game is put away.")])
        if isinstance(command, Undo):
            return TakeBack(announced=True)
        if isinstance(command, Redo):
            return PutBack()
        if isinstance(command, Amend):
            replacement = None if command.replacement is None else _without_delivery(command.replacement)
            return Replace(command.seq, replacement, command.leave_out)
        return Advance(move_of(SPORTS[current.kind.name].decide(current.state, command)))

    def _start(self, command: NewGame, request: Json) -> Begin[Any]:
        from_elsewhere = command.match_id is not None or command.exported_by is not None or _are_whole(command.rules)
        ruleset = self.rulesets.choose(command.ruleset, command.rules, for_match=from_elsewhere)
        rules = getattr(ruleset, command.sport)
        decision = SPORTS[command.sport].start(command, ruleset.name, rules)
        # All the sport's rules are kept in place of the ruleset's name, so that the game's record stands alone.
        kept = {name: value for name, value in _without_delivery(request).items() if name != "ruleset"}
        kept["rules"] = {"name": ruleset.name, command.sport: rules.model_dump(mode="json")}
        move = Move(decision.state, decision.label, decision.events, command=kept)
        return Begin(GAME_KINDS[command.sport], self.new_id(), move)


def _are_whole(rules: Json | None) -> bool:
    """As the first release exported them, with no `exported_by`. Keys added since must not come from this table's."""
    section = (rules or {}).get(DEFAULT_SPORT)
    return isinstance(section, dict) and section.keys() >= match_rules(built_in())[DEFAULT_SPORT].keys()


def _without_delivery(request: Json) -> Json:
    return {name: value for name, value in request.items() if name not in DELIVERY_FIELDS}


def _why_not_without_a_game(request: Json) -> BuzzboardError:
    """A command that no sport could read is malformed even then."""
    errors: list[BuzzboardError] = []
    for sport in SPORTS.values():
        try:
            parse(sport, request)
        except Malformed as error:
            errors.append(error)
    return errors[0] if len(errors) == len(SPORTS) else Refusal(*NO_GAME)

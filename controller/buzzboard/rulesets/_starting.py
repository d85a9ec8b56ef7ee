"""Turning a `new_game` command into a game."""

from dataclasses import dataclass
from typing import Any

from buzzboard.common._errors import Malformed
from buzzboard.common._messages import Json, nearest, validate
from buzzboard.rulesets._ruleset import Rulesets
from buzzboard.rulesets._sports import DEFAULT_SPORT, SPORTS
from buzzboard.sport._commands import Command, NewGame
from buzzboard.sport._game import Game
from buzzboard.sport._protocol import Decision


@dataclass(frozen=True, slots=True)
class Start:
    game: Game
    decision: Decision[Any]
    command: Command
    rules: Json
    """The whole of the sport's rules, as `new_game` takes them, so that the game's record stands alone."""


def start_game(data: Json, rulesets: Rulesets, game_id: str) -> Start:
    name = data.get("sport", DEFAULT_SPORT)
    if not isinstance(name, str) or name not in SPORTS:
        raise Malformed(f"unknown sport '{str(name)[:40]}': {nearest(str(name), SPORTS)}")
    sport = SPORTS[name]
    command = validate(sport.commands["new_game"], data)
    assert isinstance(command, NewGame)
    ruleset = rulesets.choose(command.ruleset, command.rules)
    rules = getattr(ruleset, name)
    decision = sport.start(command, ruleset.name, rules)
    whole = {"name": ruleset.name, name: rules.model_dump(mode="json")}
    return Start(Game(name, sport, game_id, 1, decision.state), decision, command, whole)

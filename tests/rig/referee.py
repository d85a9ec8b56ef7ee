"""The pure rules, with no table."""

import contextlib

import pytest

from buzzboard.base import Malformed, Refusal, to_json
from buzzboard.game.replay import Replay
from buzzboard.rulesets.ruleset import Rulesets, built_in

RULESETS = Rulesets(built_in())


@contextlib.contextmanager
def refused(code, naming=None):
    """`naming` is a pattern for the message: its facts, or the few words that tell apart the causes of one code."""
    with pytest.raises(Malformed if code == "malformed" else Refusal, match=naming) as caught:
        yield
    assert caught.value.code == code


class Referee:
    def __init__(self, *commands):
        self._replay = Replay(RULESETS)
        self.told, self._events = "", []
        self.play(*commands)

    def play(self, *commands):
        for command in commands:
            self.told = self._replay.play(to_json(command))
            self._events += self._replay.events
        return self

    @property
    def game(self):
        return self._replay.game

    @property
    def view(self):
        return to_json(self.game.view())

    def ask(self, question, *more):
        """Call `offers`, `clock`, `board`, `guide` or `display` on the present state."""
        return getattr(self.game.sport, question)(self.game.state, *more)

    @property
    def report(self):
        """Of a game in which nothing was undone."""
        return self.game.sport.report(self.game.state, self._events)

    def event(self, kind):
        """The last command's first event of this type, if it had one."""
        return next((event for event in self._replay.events if event.type == kind), None)

    def offer(self, name):
        return next(offer for offer in self.ask("offers") if offer.id == name)

    def shows(self, **expected):
        """`home_score=7` stands for `home.score`."""
        flat = self.view | {
            f"{side}_{key}": value for side in ("home", "away") for key, value in self.view[side].items()
        }
        assert {name: flat[name] for name in expected} == expected
        return self

    def refuses(self, command, code, naming=None):
        before = self.game
        with refused(code, naming):
            self.play(command)
        assert self.game is before
        return self

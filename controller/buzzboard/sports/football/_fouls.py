"""The fouls of a ruleset: the five that all have, and its own."""

from buzzboard.base import Malformed, nearest
from buzzboard.sports import Side
from buzzboard.sports.football._rules import FoulRule, Rules
from buzzboard.sports.football._state import State
from buzzboard.sports.football._terms import STANDARD_FOULS, Foul, Phase


def foul_rule(rules: Rules, key: str) -> FoulRule:
    if key in STANDARD_FOULS:
        interference = key == Foul.PASS_INTERFERENCE
        yards = getattr(rules.penalty_yards, key)
        return FoulRule(name=Foul(key).words, yards=yards, first_down=interference, during_play=interference)
    own = {foul.key: foul for foul in rules.fouls}
    if key not in own:
        plain = "The rules of this game have no such foul."
        raise Malformed(f"unknown 'foul' '{key}': {nearest(key, (*STANDARD_FOULS, *own))}", plain=plain)
    return own[key]


def can_commit(state: State, team: Side, foul: FoulRule) -> bool:
    """At a kickoff neither team is the offense."""
    role = "offense" if team is state.offense else "defense"
    return foul.by == "either" or (foul.by == role and state.phase is not Phase.KICKOFF)

"""A ruleset as a desk sends it to its tables."""

from buzzboard.common import Json
from buzzboard.rulesets._ruleset import Ruleset, built_in
from buzzboard.rulesets._sports import DEFAULT_SPORT

_LATER_KEYS: Json = {
    **dict.fromkeys(("periods", "counts", "plays_per_half", "scrambles_limited", "game_clock", "toss", "fouls"), True),
    "onside": {"limited"},
    "kicks": {"punts", "punt_returns"},
    "fourth_down": {"limited"},
    "overtime": {"ties", "format"},
}
"""Those that tables of the earlier releases do not know, and would refuse a game for."""


def match_rules(ruleset: Ruleset) -> Json:
    """As `new_game` takes them. Rules that an older table can play are written so that it can read them."""
    later = {DEFAULT_SPORT: _LATER_KEYS}
    uses_later_keys = ruleset.model_dump(include=later) != built_in().model_dump(include=later)
    return ruleset.model_dump(mode="json", include={"name", DEFAULT_SPORT}, exclude=None if uses_later_keys else later)

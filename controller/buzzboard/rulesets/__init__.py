"""The sports that Buzzboard knows, and the rulesets that they are played by."""

from buzzboard.rulesets._ruleset import Ruleset, Rulesets, built_in, load
from buzzboard.rulesets._sports import DEFAULT_SPORT, SPORTS

__all__ = ["DEFAULT_SPORT", "SPORTS", "Ruleset", "Rulesets", "built_in", "load"]

"""The sports that Buzzboard knows, and the rulesets that they are played by."""

from buzzboard.rulesets._file import read_ruleset_file, ruleset_file
from buzzboard.rulesets._for_matches import match_rules
from buzzboard.rulesets._form import RuleField, form
from buzzboard.rulesets._problems import problems
from buzzboard.rulesets._ruleset import Ruleset, built_in, load, merged, shipped
from buzzboard.rulesets._rulesets import Rulesets
from buzzboard.rulesets._sports import DEFAULT_SPORT, SPORTS

__all__ = [
    "DEFAULT_SPORT",
    "SPORTS",
    "RuleField",
    "Ruleset",
    "Rulesets",
    "built_in",
    "form",
    "load",
    "match_rules",
    "merged",
    "problems",
    "read_ruleset_file",
    "ruleset_file",
    "shipped",
]

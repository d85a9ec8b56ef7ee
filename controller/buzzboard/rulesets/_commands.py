"""The commands for saved rulesets. A ruleset is known by its name, however that is spelt."""

from typing import Literal

from pydantic import Field

from buzzboard.base import Json, Name, RecordCommand, by_type


class RulesetCommand(RecordCommand):
    """`if_revision` is that of the ruleset in question, and 0 for one that is not saved."""

    name: Name

    def is_meant_for(self, record_id: str | None, revision: int) -> bool:
        return True  # Which ruleset was saved last has no bearing. The planner looks at the right one.


class SaveRuleset(RulesetCommand):
    """Save a new ruleset, or change a saved one. What is not given stays."""

    type: Literal["save_ruleset"]
    rules: Json = Field(default_factory=dict)
    """Shaped like a ruleset file."""
    copy_of: Name | None = None
    """The ruleset that a new one starts from, if not the tournament's."""
    was: Name | None = None
    """Its name until now, to rename it."""


class RemoveRuleset(RulesetCommand):
    """Take a saved ruleset off the list. Whatever began under it keeps it."""

    type: Literal["remove_ruleset"]


class RestoreRuleset(RulesetCommand):
    """Put back a ruleset that was removed."""

    type: Literal["restore_ruleset"]


class MakeUsual(RulesetCommand):
    """Choose the ruleset for every game, inspection and tournament that names none."""

    type: Literal["make_usual"]


COMMANDS: dict[str, type[RulesetCommand]] = by_type([SaveRuleset, RemoveRuleset, RestoreRuleset, MakeUsual])

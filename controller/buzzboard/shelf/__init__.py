"""The rulesets that are saved on the Rules page, as records, and which ruleset is the usual one.

A table and an arena each have a shelf. It keeps their `Rulesets` in step with the journal, so whatever names a ruleset
needs to know nothing of this package. A game, an inspection and a tournament each copy the rules that they begin with,
so nothing here can change one.
"""

from buzzboard.shelf._commands import COMMANDS
from buzzboard.shelf._records import RULESET_KIND
from buzzboard.shelf._shelf import Shelf, ShelfView, WholeRuleset

__all__ = ["COMMANDS", "RULESET_KIND", "Shelf", "ShelfView", "WholeRuleset"]

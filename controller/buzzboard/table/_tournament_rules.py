"""What the desk tells this table: the rules to inspect by, and how its games stand."""

from pydantic import ConfigDict, Field

from buzzboard.common import Identifier, Model, Name
from buzzboard.inspection import InspectionRules


class TournamentRules(Model):
    model_config = ConfigDict(extra="ignore")

    name: Name
    ruleset: Name
    limits: InspectionRules
    inspects: bool = True
    """A season that has no inspection leaves the table to its own limits."""


class TournamentNews(Model):
    """`running` is null between tournaments. A table that was away could not see that a topic was cleared."""

    model_config = ConfigDict(extra="ignore")

    running: TournamentRules | None
    repeats_s: float | None = Field(default=None, gt=0, le=3600)
    """The desk says all this again so often, for as long as it runs. An older one says only `running`, and once."""
    offer: Identifier | None = None
    """The `match_id` that `assignment` holds."""
    voided: Identifier | None = None
    """The `match_id` of this table's game, if the desk has voided it."""
    finals: dict[Identifier, int] = Field(default_factory=dict)
    """The revision of each final that the desk has received from this table, by game id."""

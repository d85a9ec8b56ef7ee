"""What the desk tells this table to inspect by."""

from pydantic import ConfigDict

from buzzboard.common import Model, Name
from buzzboard.inspection import InspectionRules


class TournamentRules(Model):
    model_config = ConfigDict(extra="ignore")

    name: Name
    ruleset: Name
    limits: InspectionRules


class TournamentNews(Model):
    """`running` is null between tournaments. A table that was away could not see that a topic was cleared."""

    model_config = ConfigDict(extra="ignore")

    running: TournamentRules | None

"""What a desk publishes to each table."""

import logging

from pydantic import Field

from buzzboard.base import BuzzboardError, Identifier, Json, LenientModel, Name, read_json, validate
from buzzboard.hall.protocol import Numbered
from buzzboard.inspection.storage import TournamentRules
from buzzboard.sports import TeamSheet

log = logging.getLogger(__name__)


class Assignment(LenientModel):
    """With `label` left out, these are the fields of the `new_game` that accepts it."""

    match_id: Identifier
    label: Name = "Next match"
    home: TeamSheet
    away: TeamSheet
    clocks: bool = False
    rules: Json | None = None


def read_assignment(payload: bytes, previous: Assignment | None) -> Assignment | None:
    """An empty payload withdraws the offer. One that is malformed leaves it as it stands."""
    try:
        return validate(Assignment, read_json(payload)) if payload else None
    except BuzzboardError as error:
        log.warning("Passed over an assignment: %s", error)
        return previous


class TournamentNews(Numbered):
    """`running` is null between tournaments. A table that was away could not see that a topic was cleared."""

    running: TournamentRules | None
    repeats_s: float | None = Field(default=None, gt=0, le=3600)
    """The desk says all this again so often, for as long as it runs."""
    offer: Identifier | None = None
    """The `match_id` that `assignment` holds."""
    voided: Identifier | None = None
    """The `match_id` of this table's game, if the desk has voided it."""
    finals: dict[Identifier, int] = Field(default_factory=dict)
    """The revision of each final that the desk has received from this table, by game id."""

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
    """An empty payload withdraws the offer. A malformed one is logged, and `previous` is returned."""
    try:
        return validate(Assignment, read_json(payload)) if payload else None
    except BuzzboardError as error:
        log.warning("Ignored an assignment: %s", error)
        return previous


class TournamentNews(Numbered):
    """The desk's status. Between tournaments `running` is null, since an offline table would miss a cleared topic."""

    running: TournamentRules | None
    repeats_s: float | None = Field(default=None, gt=0, le=3600)
    """The desk repeats this message at this interval, for as long as it runs."""
    offer: Identifier | None = None
    """The `match_id` that `assignment` holds."""
    voided: Identifier | None = None
    """The `match_id` of this table's game, if the desk has voided it."""
    finals: dict[Identifier, int] = Field(default_factory=dict)
    """The revision of each final that the desk has received from this table, by game id."""

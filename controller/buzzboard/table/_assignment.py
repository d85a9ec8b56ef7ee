"""The match that the arena offers this table."""

import logging

from pydantic import ConfigDict

from buzzboard.common import BuzzboardError, Identifier, Json, Model, Name, read_json, validate
from buzzboard.sport import TeamSheet

log = logging.getLogger(__name__)


class Assignment(Model):
    """With `label` left out, these are the fields of the `new_game` that accepts it."""

    model_config = ConfigDict(extra="ignore")

    match_id: Identifier
    label: Name = "Next match"
    home: TeamSheet
    away: TeamSheet
    clocks: bool = False
    rules: Json | None = None


def read_assignment(payload: bytes, standing: Assignment | None) -> Assignment | None:
    """An empty payload withdraws the offer. One that is malformed leaves it as it stands."""
    try:
        return validate(Assignment, read_json(payload)) if payload else None
    except BuzzboardError as error:
        log.warning("Passed over an assignment: %s", error)
        return standing

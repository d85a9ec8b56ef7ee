"""What a table keeps of the hall that it has joined."""

import logging

from pydantic import ConfigDict, Field

from buzzboard.common import Identifier, Model
from buzzboard.joining import Hex, Place, read_kept
from buzzboard.settings import Settings

log = logging.getLogger(__name__)

FILE = "hall.json"


class Membership(Model):
    model_config = ConfigDict(extra="ignore")

    hall_id: Hex
    name: str
    table: Identifier
    key: Hex = Field(repr=False)
    place: Place
    """Where the hall was last found. Its host may be a name."""
    mqtt_port: int


def kept_membership(settings: Settings) -> Membership | None:
    """A broker or another id in the settings comes first."""
    kept = None if settings.broker else read_kept(settings.folder / FILE, Membership)
    if kept and settings.fixed_table not in (None, kept.table):
        log.warning("The hall knows this table as %s, not %s, so it must join again.", kept.table, settings.table)
        return None
    return kept

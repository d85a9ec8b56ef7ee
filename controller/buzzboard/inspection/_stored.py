"""An inspection as it is stored."""

from buzzboard.common._messages import Json
from buzzboard.common._stored import StoredType
from buzzboard.inspection._inspection import Inspection


def _without_revision(document: Json) -> Json:
    """The record keeps that."""
    del document["revision"]
    return document


STORED = StoredType(Inspection, (_without_revision,))

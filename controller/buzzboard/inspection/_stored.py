"""An inspection as it is stored."""

from buzzboard.common import Json, StoredType
from buzzboard.inspection._inspection import Inspection


def _without_revision(document: Json) -> Json:
    """The record keeps that."""
    del document["revision"]
    return document


STORED = StoredType(Inspection, (_without_revision,))

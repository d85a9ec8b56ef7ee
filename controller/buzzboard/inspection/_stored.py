"""An inspection as it is stored."""

from buzzboard.common import Json, StoredType
from buzzboard.inspection._inspection import Inspection


def _without_revision(document: Json) -> Json:
    """The record keeps that."""
    del document["revision"]
    return document


def _with_checks_by_figure(document: Json) -> Json:
    slots = (*document["slots"], *document["withdrawn"])
    for figure_id, slot in enumerate(slots):
        slot.update(figure_id=figure_id, heavier=None, mended=[])
    document["checked"] = {item: list(range(len(document["slots"]))) for item in document["checked"]}
    document["next_figure_id"] = len(slots)
    return document


STORED = StoredType(Inspection, (_without_revision, _with_checks_by_figure))

"""A stored shape cannot change without an upgrade, and limits on input do not stop stored data from loading."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated

import pytest
from pydantic import Field

from buzzboard.base import Model, StoredType, WrongShape, read_as, shape_of, to_json
from tests.store.records import shapes

ADVICE = "Append an upgrade to its StoredType. Then run: python -m tests.store.records.shapes"


@pytest.mark.parametrize(("name", "shape"), shapes.versioned().items(), ids=list(shapes.versioned()))
def test_a_state_has_the_shape_that_its_version_has_always_had(name, shape):
    assert shape == shapes.recorded(name), ADVICE


def test_events_and_facts_only_gain_fields_that_have_defaults():
    kinds, recorded = shapes.growing(), shapes.recorded("growing")
    assert kinds.keys() == recorded.keys(), "None may go. For a new one, run: python -m tests.store.records.shapes"
    for name, old in recorded.items():
        new = shapes.growing_shape(kinds[name])
        assert new.keys() - old.keys() <= shapes.optional_fields(kinds[name]), name
        for field, shape in old.items():
            if str(shape).startswith("one of "):
                assert set(shape[7:].split(", ")) <= set(new[field][7:].split(", ")), (name, field)
            else:
                assert new[field] == shape, (name, field)


class Limits(Model):
    grams: Annotated[Decimal, Field(le=4)]


@dataclass(frozen=True)
class Box:
    limits: Limits
    points: tuple[int, ...] = ()


def test_a_limit_that_was_tightened_does_not_stop_an_old_value_from_opening():
    assert StoredType(Box).load({"limits": {"grams": "9.5"}, "points": [3]}, 1).limits.grams == Decimal("9.5")
    assert shape_of(Box) == {"limits": {"grams": "Decimal"}, "points": ["tuple", "int", "..."]}


def test_a_renamed_field_needs_its_upgrade_and_is_never_zeroed():
    def renamed(document):
        document["points"] = document.pop("scores")
        return document

    with pytest.raises(WrongShape, match="points, scores"):
        StoredType(Box).load({"limits": {"grams": "3"}, "scores": [7]}, 1)
    upgraded = replace(StoredType(Box), upgrades=[renamed])
    assert (upgraded.version, upgraded.load({"limits": {"grams": "3"}, "scores": [7]}, 1).points) == (2, (7,))
    assert upgraded.load({"limits": {"grams": "3"}, "points": [7]}, 2).points == (7,)


@pytest.mark.parametrize("points", [[True], ["7"], [7.0], None, 7])
def test_a_value_of_another_type_is_refused(points):
    with pytest.raises(WrongShape):
        read_as(Box, {"limits": {"grams": "3"}, "points": points})


@dataclass(frozen=True)
class Crate:
    boxes: tuple[Box, ...]
    label: str | None


def test_a_dump_that_reuses_the_last_is_the_same_as_a_fresh_one_and_still_checks_what_is_new():
    stored, boxes = StoredType(Crate), [Box(Limits(grams=3), (number,)) for number in range(4)]
    before = Crate(tuple(boxes[:3]), "old")
    last = before, stored.dump(before)
    after = Crate((boxes[2], boxes[3], boxes[0]), None)
    document = stored.dump(after, last)
    assert document == to_json(after)
    assert document["boxes"][0] is last[1]["boxes"][2]
    with pytest.raises(WrongShape):
        stored.dump(Crate((*before.boxes, Box(Limits(grams=3), ("7",))), "old"), last)

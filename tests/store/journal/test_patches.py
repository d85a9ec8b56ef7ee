import copy
import json

from hypothesis import given
from hypothesis import strategies as st

from buzzboard.store.journal._patches import apply, difference

VALUES = st.recursive(
    st.none() | st.integers(2, 5) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.sampled_from("xy"), inner),
    max_leaves=15,
)


@given(VALUES, VALUES)
def test_a_patch_makes_the_new_document_of_the_old(old, new):
    document = {"it": copy.deepcopy(old)}
    apply(json.loads(json.dumps(difference(document, {"it": new}))), document)
    assert document == {"it": new}


def test_a_patch_is_as_small_as_the_change():
    items = [{"name": "x" * 100, "number": number} for number in range(200)]
    changed = [*items[:5], items[5] | {"number": -1}, *items[6:]]
    for new in (changed, [*items, items[0]], items[1:], [*items[:3], *items[4:], items[3] | {"number": -1}]):
        document, patch = {"items": copy.deepcopy(items)}, difference({"items": items}, {"items": new})
        apply(patch, document)
        assert (document["items"], len(json.dumps(patch)) < 250) == (new, True)

from typing import get_type_hints

import pytest

from buzzboard.sports.football._change import PlayFields, StateFields, TeamFields
from buzzboard.sports.football._state import Play, State, Team


@pytest.mark.parametrize(("keywords", "kind"), [(StateFields, State), (TeamFields, Team), (PlayFields, Play)])
def test_a_change_may_set_each_field_but_the_setup_to_its_own_type(keywords, kind):
    assert get_type_hints(keywords) == {name: hint for name, hint in get_type_hints(kind).items() if name != "setup"}

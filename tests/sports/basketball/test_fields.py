from typing import get_type_hints

import pytest

from buzzboard.sports.basketball._change import PlayerFields, StateFields, TeamFields
from buzzboard.sports.basketball._state import Player, State, Team


@pytest.mark.parametrize(("keywords", "kind"), [(StateFields, State), (TeamFields, Team), (PlayerFields, Player)])
def test_a_change_may_set_each_field_but_the_setup_to_its_own_type(keywords, kind):
    assert get_type_hints(keywords) == {name: hint for name, hint in get_type_hints(kind).items() if name != "setup"}

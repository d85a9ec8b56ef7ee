"""How a game of football is stored, and the upgrades from each older shape."""

from buzzboard.common import Json, StoredType
from buzzboard.football._state import State


def _hold_only_the_result(state: Json) -> Json:
    """Version 1 held a free play's whole command, with the fields of its own type alone."""
    unused = {
        **dict.fromkeys(("spot", "fumble", "player", "defender", "passer", "result", "yards", "good")),
        "touchback": False,
        "drop_back": False,
    }
    flag = state["flag"]
    if flag and flag["result"]:
        for name in ("id", "if_revision", "if_game_id", "override"):
            del flag["result"][name]
        flag["result"] = unused | flag["result"]
    return state


STORED = StoredType(State, upgrades=(_hold_only_the_result,))

"""How a game of football is stored, and the upgrades from each older shape."""

from buzzboard.common import Json, StoredType
from buzzboard.football._state import State
from buzzboard.sport import with_short_names_and_logos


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


def _remember_figures(state: Json) -> Json:
    """Version 2 remembered neither the figures that were named, nor a team's way of passing, short name and logo."""
    for side in ("home", "away"):
        state[side] |= {"named": [], "method": "attac"}
    state["play"]["stopped"] = False
    return with_short_names_and_logos(state)


STORED = StoredType(State, upgrades=(_hold_only_the_result, _remember_figures))

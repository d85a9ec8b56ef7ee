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


def _allow_other_leagues(state: Json) -> Json:
    """Version 3 knew only quarters of plays, set punts, five fouls and one overtime."""
    rules = state["setup"]["rules"]
    stops = ("timeout", "delay_of_game", "penalty", "score", "incomplete_pass", "change_of_possession")
    rules |= {"periods": "quarters", "counts": "plays", "plays_per_half": 20, "scrambles_limited": True, "fouls": []}
    rules["game_clock"] = {"minutes": 15, "warning_seconds": 120, "starts": "snap"}
    rules["game_clock"]["stops"] = dict.fromkeys(stops, True) | {"first_down": False}
    rules["toss"] = {"defer": False}
    rules["onside"]["limited"] = rules["fourth_down"]["limited"] = True
    rules["kicks"] |= {"punts": "fixed", "punt_returns": False}
    rules["overtime"] |= {"ties": False, "format": "possessions"}
    state |= {"time": None, "second_half_choice": None, "choosing": False}
    state["play"]["punt_yards"] = None
    if held := state["flag"] and state["flag"]["result"]:
        held |= {"returner": None, "result": "downed" if held["type"] == "punt" else held["result"]}
    return state


STORED = StoredType(State, upgrades=(_hold_only_the_result, _remember_figures, _allow_other_leagues))

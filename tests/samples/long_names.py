"""Names of 80 characters that have 81 once normalised. Format 1 stored them, and its release could not read them."""

from tests.rig.games import NEW_GAME, SCRIMMAGE, run
from tests.samples import inspections
from tests.samples.driver import command

TEAM, PLAYER, INSPECTED, ENTRANT, TOURNAMENT = (letter * 79 + "\u095b" for letter in "abcde")
UNSETTLED = ("tables", "unmatched_inspections", "passes", "fails")
"""The first two show that the desk passed over such names, which is part of the fault. A restart zeroes the rest."""


def enter_everywhere(table):
    table.desk("new_tournament", name=TOURNAMENT)
    table.desk("add_teams", teams=[{"name": "Bears"}, {"name": ENTRANT, "coach": PLAYER}])
    row = {"number": 2, "cells": {"number": "12", "position": "QB", "name": PLAYER}}
    table.inspect(command("open", team=INSPECTED, rows=[row]), inspections.typed(3), inspections.FINISH)
    table.play(*SCRIMMAGE, run(45))  # An ordinary game, which the others must not cost.
    home = {"name": TEAM, "roster": [{"number": "22", "name": PLAYER}]}
    table.play(NEW_GAME | {"home": home}, *SCRIMMAGE[1:], run(100, player="22"))

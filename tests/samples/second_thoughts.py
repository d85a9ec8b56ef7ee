"""A store in which much was entered and then changed: plays, saved teams, an inspection and a tournament."""

from tests.rig.games import NEW_GAME, SCRIMMAGE, UNDO, ending, run
from tests.rig.hall import tournament
from tests.rig.pictures import png
from tests.rig.tools import until
from tests.samples import basketball, inspections, tournaments
from tests.samples.driver import command

REDO = command("redo")


def save_teams(table):
    logo = table.server.post("/api/logos", png(8, 8))["logo"]
    for body in (
        command("save_team", name="Cubs", short_name="CHI", logo=logo, rows=[inspections.QUARTERBACK]),
        command("save_team", name="Bears", was="Cubs", coach="Zoë", colour="#0b2a6b"),
        command("save_team", name="Gone"),
        command("remove_team", name="Gone"),
    ):
        table.server.post("/api/teams", body)
    table.inspect(inspections.opening("Strangers"), inspections.typed(3), command("set_aside"))


def amend_games(table):
    table.play(basketball.NEW_GAME, command("correct", reason="missed", home_score=2), UNDO, REDO)
    _amend(table, 0, command("correct", reason="missed", home_score=3))
    table.play(*SCRIMMAGE, run(24, player="12"), run(40), UNDO, REDO)
    _amend(table, 1, run(26, player="12"))
    table.play(run(45), UNDO)


def _amend(table, back, replacement):
    seq = table.server.get("/api/entries")["entries"][back]["seq"]
    table.play({"type": "amend", "seq": seq, "with": replacement})


def leave_in_a_double_elimination(table):
    """With a late team, a renamed one, a reinstated one, a match with no winner, and a final from New game."""
    tournaments.check_in(table, table, "Winter open", tournaments.TEAMS[:3])
    table.desk("use_table", table="table1", use=False)
    table.desk("start_seeding", rounds=1, clocks=True)
    table.desk("add_teams", teams=[{"name": "Latecomers", "short_name": "LATE"}])
    table.desk("waive", team="Latecomers", reason="came late")
    table.desk("withdraw", team="Lions")
    table.desk("reinstate", team="Lions")
    first, second = table.desk("rename_team", team="Latecomers", name="Stragglers")["matches"]
    table.desk("forfeit", match=first["key"], side="both")
    table.play(NEW_GAME | {side: {"name": second[side]} for side in ("home", "away")}, *SCRIMMAGE[1:], *ending(35, 0))
    until(lambda: tournament(table.server)["matches"][1]["dispute"])
    table.desk("accept", match=second["key"])
    drawn = table.desk("start_bracket", double_elimination=True)
    opener = next(match["key"] for match in drawn["matches"] if match["stage"] != "seeding")
    table.desk("result", match=opener, home_score=7, away_score=10)
    table.desk("undo")
    table.desk("redo")

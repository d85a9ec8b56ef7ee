"""The samples' tournaments. The lots are drawn by chance, so these scripts name matches and not their teams."""

from tests.rig.games import SCRIMMAGE, UNDO, ending, run
from tests.rig.hall import new_offer, tournament
from tests.rig.tools import until
from tests.samples import inspections
from tests.samples.driver import command

TEAMS = (
    {"name": "Bears", "coach": "Zoë", "colour": "#0b2a6b"},
    {"name": "Lions"},
    {"name": "=Ants", "coach": "Sam"},
    {"name": "Étoiles"},
)


def leave_at_check_in(table):
    """After an earlier tournament, which uses up an inspection."""
    check_in(table, table, "Last year", TEAMS[:2])
    table.desk("start_seeding", rounds=1)
    table.desk("new_tournament", name="Kitchen cup", ruleset="Long quarters")
    table.desk("add_teams", teams=[*TEAMS, {"name": "No-shows"}])
    inspections.pass_on_the_simulated_scale(table, "lions")
    table.inspect(inspections.opening("=Ants"), inspections.FINISH)
    table.desk("remove_team", team="No-shows")
    table.desk("waive", team="Étoiles", reason="arrived late")
    table.desk("use_table", table="table1", use=False)
    table.desk("start_seeding", rounds=2)
    table.desk("redraw")
    table.desk("remove_team", team="Lions")
    table.desk("withdraw", team="Bears")
    table.inspect(inspections.opening("Strangers"))
    until(lambda: tournament(table.server)["unmatched_inspections"] == ["Strangers", "lions"])
    table.desk("undo")
    table.desk("undo")


def leave_in_seeding(table):
    """With a played result, a paper one, a forfeit, a dispute dismissed, one that stands, and a game under way."""
    check_in(table, table, "Spring open", TEAMS)
    keys = [match["key"] for match in table.desk("start_seeding", rounds=3)["matches"]]
    _play(table, table, keys[0], 21, 7)
    _dispute(table, keys[1])
    table.desk("keep", match=keys[1])
    _dispute(table, keys[2])
    table.desk("send", match=keys[3], table="table1")
    _start(table, table, keys[3])
    table.play(*SCRIMMAGE[1:], run(100, player="12"))
    table.desk("hold", match=keys[4])
    table.desk("forfeit", match=keys[5], side="away")
    table.desk("result", match=keys[4], home_score=10, away_score=10, winner="away")
    table.desk("undo")


def leave_in_the_bracket(table):
    """With seeds set by hand, a voided game, a final that was undone at the table, and a match on offer."""
    check_in(table, table, "Summer cup", TEAMS)
    first, second = table.desk("start_seeding", rounds=1)["matches"]
    table.desk("result", match=first["key"], home_score=14, away_score=3, teams=[first["home"], first["away"]])
    table.desk("forfeit", match=second["key"], side="home")
    table.desk("set_seeds", teams=[team["name"] for team in reversed(TEAMS)])
    table.desk("start_bracket")
    table.desk("redraw")
    drawn = table.desk("start_bracket", third_place=True)
    one, other = [match["key"] for match in drawn["matches"] if match["stage"] == "bracket"][:2]
    _play(table, table, one, 7, 10)
    table.play(UNDO)
    until(lambda: _match(table, one)["result"] is None)
    table.desk("void", match=one)
    _play(table, table, one, 28, 0)
    _play(table, table, other, 3, 6)
    table.play(command("put_away"))
    table.desk("withdraw", team=_match(table, other)["home"])
    until(lambda: new_offer(table.server))


def play_to_a_champion(arena, table):
    until(lambda: any(known["online"] for known in arena.server.get("/api/tables")["tables"]))
    check_in(arena, table, "Hall championship", TEAMS[:3])
    arena.desk("start_seeding", rounds=0)
    for match in arena.desk("start_bracket")["matches"]:
        if match["result"] is None:
            _play(arena, table, match["key"], 17, 14)
    assert tournament(arena.server)["champion"]
    arena.desk("use_table", table="table1", use=False)


def check_in(desk, table, name, teams):
    desk.desk("new_tournament", name=name)
    desk.desk("add_teams", teams=teams)
    for team in teams:
        inspections.pass_quickly(table, team["name"])
    until(lambda: {team["inspection"] for team in tournament(desk.server)["teams"]} == {"passed"})


def _match(desk, key):
    return next(match for match in tournament(desk.server)["matches"] if match["key"] == key)


def _start(desk, table, key):
    offer = until(lambda: (offer := new_offer(table.server)) and f"-{key}-" in offer["match_id"] and offer)
    table.play(command("new_game", **{name: value for name, value in offer.items() if name != "label"}))
    until(lambda: _match(desk, key)["progress"] == "playing")


def _play(desk, table, key, home_score, away_score):
    desk.desk("send", match=key, table="table1")
    _start(desk, table, key)
    table.play(*SCRIMMAGE[1:], *ending(home_score, away_score))
    until(lambda: _match(desk, key)["result"])


def _dispute(table, key):
    """The desk enters one result, and the table then reports another."""
    table.desk("send", match=key, table="table1")
    _start(table, table, key)
    table.desk("result", match=key, home_score=14, away_score=0)
    table.play(*SCRIMMAGE[1:], *ending(0, 14))
    until(lambda: _match(table, key)["dispute"])

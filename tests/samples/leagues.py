"""A league's store: rulesets from the Rules page, a timed game, and a season that made way for a tournament."""

from tests.rig.games import NEW_GAME, SCRIMMAGE, UNDO, ending, run
from tests.rig.hall import start_match, tournament
from tests.rig.tools import until
from tests.samples import inspections, tournaments
from tests.samples.driver import command

HEAVY = {"inspection": {"max_grams": "4.0"}, "football": {"fouls": [{"name": "Clipping", "yards": 10}]}}
OUT_OF_TIME = command("correct", reason="running late", seconds_left=0)


def save_rulesets(table):
    for body in (
        command("save_ruleset", name="Heavy", copy_of="timed-halves", rules=HEAVY),
        command("save_ruleset", name="House rules", rules={"football": {"plays_per_quarter": 12}}),
        command("save_ruleset", name="Old"),
        command("remove_ruleset", name="Old"),
        command("make_usual", name="House rules"),
    ):
        table.server.post("/api/rules", body)
    table.inspect(inspections.opening("Heavies") | {"ruleset": "Heavy"}, inspections.typed(3.9), command("set_aside"))


def play_to_a_tie(table):
    table.play(
        NEW_GAME | {"ruleset": "Heavy"},
        command("toss", winner="home", choice="defer"),
        command("kickoff", result="touchback"),
        command("penalty", team="away", foul="Clipping"),
        command("punt_away", yards=42),
        command("punt", result="return", spot=55, returner="22"),
        command("game_clock", running=False),
        OUT_OF_TIME,
        command("end_period"),
        command("kick_instead"),
        OUT_OF_TIME,
        command("end_period"),
        UNDO,
        command("redo"),
    )


def leave_in_a_season(table):
    """With a game that has a box score, a tie from paper, and a tournament begun and left since."""
    season = table.desk("new_tournament", name="Winter league", format="season", ruleset="Tournament")["id"]
    divisions = ("North", "North", "South", "South")
    table.desk(
        "add_teams", teams=[it | {"division": name} for it, name in zip(tournaments.TEAMS, divisions, strict=True)]
    )
    last = table.desk("start_seeding", round_robins=2)["matches"][-1]["key"]
    table.desk("result", match=last, home_score=7, away_score=7)
    start_match(table.server)
    caught = command("pass", result="complete", spot=60, player="80", passer="12", defender="44")
    table.play(*SCRIMMAGE[1:], run(32, player="20"), caught, *ending(21, 7))
    until(lambda: sum(match["result"] is not None for match in tournament(table.server)["matches"]) == 2)
    tournaments.check_in(table, table, "Yearly open", tournaments.TEAMS[:2])
    table.desk("reopen", tournament_id=season)

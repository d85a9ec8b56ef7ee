"""The samples' basketball games."""

from tests.rig.games import UNDO, correct
from tests.samples.driver import command

NEW_GAME = command("new_game", sport="basketball", home={"name": "Hawks"}, away={"name": "Owls"}, home_court=9)
END_PERIOD = command("end_period")
RATINGS = {"fg": 48, "attempts": 30, "defense": -2, "blocks": 3, "steals": 4, "offensive_rebounds": 7}
FAST_BREAK = command("fast_break", team="home", roll=37, offense="A", defense="C", originator="PG")

FIRST_QUARTER = (
    command("player_card", team="home", name="Stretch", player="C", positions=["C", "PF"], ratings=RATINGS),
    command("player_card", team="away", name="Sixth Man", positions=["SG"]),
    command("possession", team="home"),
    command("card", count=30),
    command("advance"),
    command("advance"),
    command("shot", kind="forced", team="home", player="Stretch", pass_number=40),
    command("advance", assist_chance=True),
    command("violation"),
    command("shot", kind="assisted", team="away", player="SG", fg=45),
    command("basket", team="away", points=3, player="SG", assist="PG"),
    command("basket", team="home", player="Stretch"),
    command("foul", team="home", player="Stretch"),
    command("home_court", spend="ignore_foul"),
    command("foul", team="away", player="C", deliberate=True),
    command("free_throw", team="home", made=True, player="Stretch"),
    command("free_throw", team="home", made=False, player="Stretch"),
    command("home_court", spend="rebound"),
    command("basket", team="home"),
    command("basket", team="away"),
    *[UNDO] * 2,
    FAST_BREAK,
    command("rpg", roll="00"),
    command("rest", team="home", player="Stretch"),
    command("substitute", team="away", player="Sixth Man", position="SG"),
    command("guard", team="home", player="PG", position="SG"),
    command("time_card", cards=75),
    command("timeout", team="home"),
    command("home_court", spend="ignore_rest"),
    command("card", purpose="after_timeout"),
    command("rest_period"),
    command("rpg", roll="draw"),
    command("rest", team="away", player="PG"),
    command("time_card", cards=165),
    command("card", count=15),
    END_PERIOD,
)
OVERTIME = (
    correct(quarter=4, cards=180, home_score=88, away_score=88),
    END_PERIOD,
    command("basket", team="away", player="Sixth Man"),
    correct(cards=75),
    END_PERIOD,
    UNDO,
    END_PERIOD,
)


def play_all(table):
    assert table.play(NEW_GAME, *FIRST_QUARTER, *OVERTIME)["winner"] == "away"
    assert table.play(NEW_GAME, *FIRST_QUARTER[:4], FAST_BREAK)["phase"] == "rpg_pick"
    table.play(NEW_GAME, correct(cards=180))
    other_rules = {"basketball": {"quarter_cards": 200, "advances": 3}}
    table.play(NEW_GAME | {"rules": other_rules}, *FIRST_QUARTER[:6], command("foul", team="home", player="C"))

import pytest

from buzzboard.football import Football
from tests.rig.games import INCOMPLETE, KICKOFF, NEW_GAME, SCRIMMAGE, TOUCHBACK, correct, run
from tests.rig.referee import Referee


def report(*commands):
    made = Referee(*commands).report
    return {
        sheet.title: [dict(zip(sheet.columns, row, strict=True)) for row in sheet.rows]
        for sheet in (*made.box_score, *made.details, made.play_by_play)
    }


@pytest.fixture(scope="module")
def sheets():
    return report(
        NEW_GAME | {"home": {"name": "Bears", "roster": [{"number": "34", "name": "Fullback"}]}},
        KICKOFF[1],
        {"type": "kickoff", "result": "return", "spot": 25, "player": "34"},
        {"type": "set"},
        run(37, player="34", defender="55"),
        {"type": "sack", "spot": 30, "defender": "55"},
        {"type": "penalty", "team": "away", "foul": "offside"},
        {"type": "pass", "result": "complete", "spot": 104, "player": "80", "passer": "9"},
        {"type": "extra_point", "good": True},
        TOUCHBACK,
        {"type": "pass", "result": "intercepted", "spot": 70, "defender": "34"},
        run(72),
        correct(possession="away", ball_on=30, to_go=10, quarter=2),
        {"type": "punt", "yards": 40},
        INCOMPLETE,
    )


def test_totals_by_quarter_and_by_team(sheets):
    assert sheets["Score by quarter"][0] == {"Team": "Bears", "1st": 7, "2nd": 0, "3rd": 0, "4th": 0, "Total": 7}
    totals = {row["Statistic"]: (row["Bears"], row["Lions"]) for row in sheets["Team totals"]}
    assert totals == {
        **{"First downs": (1, 0), "Total yards": (72, 0), "Rushes": (2, 0), "Rushing yards": (14, 0)},
        **{"Passes thrown": (2, 1), "Passes caught": (1, 0), "Passing yards": (65, 0), "Times sacked": (1, 0)},
        **{
            "Turnovers": (0, 1),
            "Punts": (0, 1),
            "Kick return yards": (25, 0),
            "Penalties": (0, 1),
            "Penalty yards": (0, 5),
            "Sack yards": (-7, 0),
        },
    }


def test_totals_by_figure(sheets):
    earned = [
        {name: value for name, value in row.items() if value}
        for row in sheets["Bears figures"] + sheets["Lions figures"]
    ]
    assert earned == [
        {"Figure": "#9", "Passes": 1, "Completed": 1, "Pass yards": 65},
        {"Figure": "#34 Fullback", "Rushes": 1, "Rush yards": 12, "Return yards": 25, "Interceptions": 1},
        {"Figure": "#80", "Catches": 1, "Catch yards": 65, "Points": 6},
        {"Figure": "#55", "Tackles": 1, "Sacks": 1},
    ]


def test_drives(sheets):
    assert [tuple(row.values()) for row in sheets["Drives"]] == [
        ("Bears", "1st", "Bears 25", 3, 75, "Touchdown"),
        ("Lions", "1st", "Lions 20", 1, 0, "Interception"),
        ("Bears", "1st", "Lions 30", 1, 2, "Corrected"),
        ("Lions", "2nd", "Lions 30", 1, 0, "Punt"),
        ("Bears", "2nd", "Bears 30", 1, 0, "Under way"),
    ]


def test_play_by_play_has_a_row_for_each_play_and_none_for_steps(sheets):
    assert sheets["Play by play"][3] == {
        "Quarter": "1st",
        "Situation": "1st and 10 at the Bears 25",
        "Play": "Bears #34 Fullback: run for 12 yards, to the Bears 37. First down.",
    }
    assert sheets["Play by play"][6]["Play"].endswith("to the Lions end zone. Touchdown, Bears! (6-0)")


@pytest.mark.parametrize(
    ("command", "headline"),
    [
        (run(27), "Gain of 7, 2nd and 3"),
        (run(18), "Loss of 2, 2nd and 12"),
        (run(100), "Touchdown, Bears!"),
        (INCOMPLETE, "Bears: pass incomplete."),
    ],
)
def test_headlines(command, headline):
    game = Referee(*SCRIMMAGE).game
    assert game.sport.headline(game.sport.decide(game.state, game.parse(command))) == headline


def test_the_table_flips_the_coin_only_when_asked():
    assert [Football.draw(None, run(3, fumble="flip"), lambda _, face=face: face)["fumble"] for face in (1, 2)] == [
        "heads",
        "tails",
    ]
    assert Football.draw(None, run(3, fumble="tails"), None) == run(3, fumble="tails")


def test_with_no_numbers_entered_there_is_no_table_of_figures():
    assert list(report(*SCRIMMAGE, run(25))) == ["Score by quarter", "Team totals", "Drives", "Play by play"]


def totals(*commands):
    return {row["Statistic"]: (row["Bears"], row["Lions"]) for row in report(*commands)["Team totals"]}


def foul(team, kind="offside", **more):
    return {"type": "penalty", "team": team, "foul": kind, **more}


def test_a_drive_counts_the_fouls_that_open_and_close_it_but_not_a_kickoffs_or_a_trys():
    drives = report(
        *(*SCRIMMAGE, foul("away", "pass_interference", spot=95), run(100), foul("home")),
        *({"type": "extra_point", "good": True}, foul("home"), TOUCHBACK, run(30), foul("away")),
    )["Drives"]
    assert [(it["From"], it["Plays"], it["Yards"]) for it in drives] == [("Bears 20", 1, 80), ("Lions 25", 1, 0)]


def test_a_one_play_round_is_left_out_whole():
    counted = totals(*SCRIMMAGE, correct(phase="one_play"), {"type": "pass", "result": "intercepted", "spot": 40})
    assert (counted["Passes thrown"], counted["Turnovers"]) == ((0, 0), (0, 0))


@pytest.mark.parametrize("choice", ["decline_penalty", "accept_penalty"])
def test_a_free_play_is_listed_once(choice):
    rows = report(*SCRIMMAGE, foul("away", free_play=True), run(33), {"type": choice})["Play by play"]
    assert sum("run for 13 yards" in row["Play"] for row in rows) == 1


def test_points_that_a_correction_moved_are_a_line_of_their_own():
    counted = totals(*SCRIMMAGE, run(100), correct(home_score=0, away_score=2))
    assert (counted["Points from plays"], counted["Points by correction"]) == ((6, 0), (-6, 2))


def test_a_correction_is_told_in_a_coachs_words():
    told = Referee(*SCRIMMAGE, correct(possession="away", ball_on=95, to_go=5, home_score=7, free_kick=False)).told
    assert told == (
        "Correction (set the scene): Lions have the ball, ball on the Bears 5, 5 to go, Bears score 7, no free kick."
    )


def test_a_correction_to_overtime_calls_it_that():
    assert Referee(*SCRIMMAGE, correct(quarter=5)).told == "Correction (set the scene): overtime."


def test_a_name_that_begins_with_the_gets_no_second_one():
    named = NEW_GAME | {"home": {"name": "The Bears"}}
    plays = report(named, *SCRIMMAGE[1:], run(30), run(60), correct(ball_on=25, to_go=10))["Play by play"]
    told = " ".join(str(cell) for row in plays for cell in row.values())
    assert [words for words in ("to The Bears 30", "to the Lions 40", "on The Bears 25") if words not in told] == []
    assert "the The" not in told

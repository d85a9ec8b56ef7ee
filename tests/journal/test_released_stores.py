"""A store of each released format opens whole. These samples are never made again."""

import shutil

import pytest

from buzzboard.journal._schema import VERSION
from tests.rig.games import UNDO, run
from tests.rig.hall import desk, start_match, tournament
from tests.rig.tools import ROOT


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_it_opens_whole_and_play_goes_on(serve, tmp_path, version):
    shutil.copy(ROOT / f"tests/data/journal-v{version}.sqlite", tmp_path / "journal.sqlite")
    table = serve("--manual", folder=tmp_path)
    assert [event["seq"] for event in table.events()] == list(range(1, table.state["seq"] + 1))

    football, basketball, match = (entry["game"] for entry in table.get("/api/games")["games"])
    assert table.play(run(100, id="sample")) == table.state["game"] == football
    assert (football["phase"], football["plays_left"]) == ("penalty_choice", 15)
    assert table.play({"type": "decline_penalty"})["home"]["score"] == 6
    assert table.play(UNDO, UNDO)["flag_on"] == "away"

    assert table.play({"type": "reopen", "game_id": basketball["game_id"]}, {"type": "rpg", "roll": 50})[
        "last_play"
    ].endswith("assisted by Stretch.")
    assert table.get(f"/api/games/{match['game_id']}")["report"]["box_score"][0]["rows"][0] == [
        "Bears",
        0,
        0,
        0,
        21,
        21,
    ]

    latest = table.get("/api/inspection")["inspection"]
    assert (latest["team"], latest["status"], latest["slots"][0]["attempts"][0]["grams"]) == (
        "Étoiles",
        "passed",
        "3.00",
    )
    assert [team["inspection"] or team["waiver"] for team in tournament(table)["teams"]] == [
        "passed",
        "passed",
        "arrived late",
    ]
    assert start_match(table)["away"]["name"] == "Bears"
    assert desk(table, "forfeit", match="B2.1", side="home")["champion"] == "Bears"

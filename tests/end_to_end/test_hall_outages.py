"""What a table knows of the desk, and keeps, while a part of the hall is down."""

import json

import pytest

from tests.rig.games import NEW_GAME, UNDO
from tests.rig.hall import desk, draw_games, finish_match, new_offer, start_match, tournament
from tests.rig.intervals import shorter
from tests.rig.tools import until

IN_TOUCH = {"unreachable": False, "results_waiting": 0, "voided_match": None}


@pytest.fixture
def hall(open_hall):
    hall = open_hall(1, intervals=shorter(desk_repeat_s=0.3))
    draw_games(hall.arena, ["Ants", "Bears"])
    until(lambda: new_offer(hall.tables["table1"]))
    return hall


def restart(table):
    table.stop()
    table.start()


@pytest.mark.parametrize("part", ["broker", "arena"])
def test_an_offer_and_then_its_result_outlast_an_outage_and_restarts(hall, part):
    table, down = hall.tables["table1"], getattr(hall, part)
    offer = table.state["assignment"]
    down.stop()
    restart(table)
    assert table.state["assignment"] == offer

    start_match(table)
    finish_match(table)
    assert table.state["assignment"] is None
    table.play(UNDO)
    assert (table.state["assignment"], table.state["desk"]["results_waiting"]) == (offer, 0)
    table.play({"type": "redo"}, NEW_GAME)
    restart(table)
    until(lambda: table.state["desk"] == IN_TOUCH | {"unreachable": True, "results_waiting": 1}, timeout=30)
    assert table.state["assignment"] is None

    down.start()
    until(lambda: table.state["desk"] == IN_TOUCH)
    assert tournament(hall.arena)["matches"][0]["winner"] == "Ants"


@pytest.mark.process
def test_an_offer_withdrawn_while_the_table_was_off_is_dropped(hall, subscribe):
    table, heard = hall.tables["table1"], subscribe(hall.broker.port)
    table.stop()
    desk(hall.arena, "withdraw", team="Ants")
    heard.wait("tournament", offer=None)
    hall.arena.kill()
    table.start()
    until(lambda: table.state["assignment"] is None)


def test_the_desk_says_its_news_again_and_again(hall, subscribe):
    heard = subscribe(hall.broker.port)
    until(lambda: len(heard.texts("tournament")) >= 3)
    assert json.loads(heard.texts("tournament")[-1])["offer"] == hall.tables["table1"].state["assignment"]["match_id"]


def test_a_final_from_new_game_is_put_to_the_desk_when_a_later_result_fills_its_match(open_hall):
    hall = open_hall(1)
    arena, table = hall.arena, hall.tables["table1"]
    draw_games(arena, ["Ants", "Bears", "Comets"], rounds=0)
    desk(arena, "set_seeds", teams=["Ants", "Bears", "Comets"])
    desk(arena, "start_bracket")
    table.play(NEW_GAME | {"home": {"name": "Ants"}, "away": {"name": "Bears"}})
    finish_match(table, (35, 0))
    until(lambda: table.state["desk"] == IN_TOUCH)
    start_match(table)
    finish_match(table)
    until(lambda: tournament(arena)["matches"][-1]["dispute"] == "table1 reports Ants 35, Bears 0")

import pytest
from playwright.sync_api import expect

from tests.rig.browser import PHONE, Coach, look
from tests.rig.fingers import Held
from tests.rig.games import NEW_GAME, SCRIMMAGE, UNDO, ending


def game_of(home):
    return NEW_GAME | {"home": {"name": home}}


@pytest.fixture
def past(table):
    return table.play(NEW_GAME)


@pytest.fixture
def coach(table, screens, past):
    return Coach(screens.open(table, f"/games?game={past['game_id']}", PHONE))


def test_it_asks_about_each_game_that_it_would_put_away(table, past, coach):
    question, live = coach.page.locator("dialog[open]"), table.play(game_of("<b>Ants</b>"))
    coach.button("Reopen")
    expect(question).to_contain_text("<b>Ants</b> 0, Lions 0")
    look("reopen", phone=coach.page)
    coach.button("Keep playing it")
    expect(question).to_have_count(0)
    assert table.state["game"] == live

    coach.button("Reopen")
    expect(question).to_contain_text("Ants")
    newer = table.play(game_of("Cats"))
    coach.button("Put it away and reopen")
    expect(question).to_contain_text("Cats 0, Lions 0")
    assert table.state["game"] == newer
    table.play(SCRIMMAGE[1])
    coach.button("Put it away and reopen")
    coach.page.wait_for_url("**/console")
    assert table.state["game"]["game_id"] == past["game_id"]


FINAL = (*SCRIMMAGE, *ending(7, 0))
PUT_AWAY = ({"type": "put_away"},)


@pytest.mark.parametrize("before", [(), PUT_AWAY, FINAL], ids=["itself", "nothing", "a final"])
def test_it_does_not_ask_when_nothing_is_interrupted(table, past, coach, before):
    for command in before:
        table.play(command)
    coach.button("Reopen")
    coach.page.wait_for_url("**/console")
    assert table.state["game"]["game_id"] == past["game_id"]


@pytest.mark.parametrize(("before", "meanwhile"), [(PUT_AWAY, NEW_GAME), (FINAL, UNDO)], ids=["begun", "undone"])
def test_a_game_that_comes_alive_meanwhile_is_asked_about(table, coach, before, meanwhile):
    table.play(*before)
    slow = Held(coach.page, "**/api/commands")
    coach.button("Reopen")
    slow.wait_for(1)
    live = table.play(meanwhile)
    slow.release()
    expect(coach.page.locator("dialog[open]")).to_contain_text("on the table")
    assert table.state["game"] == live


def test_a_spectator_is_asked_to_pair(table, screens, past):
    stranger = Coach(screens.open(table, f"/games?game={past['game_id']}", PHONE, paired=False))
    for _ in range(2):
        stranger.button("Reopen")
    expect(stranger.page.get_by_label("Short code")).to_be_visible()

import pytest
from playwright.sync_api import expect

from tests.rig.browser import PHONE, TV_720, TV_1080, serious_findings
from tests.rig.games import NEW_GAME, SCRIMMAGE, ending, run
from tests.rig.tools import until

NAME = "<i>Équipe</i> de Saint-Étienne-du-Rouvray"
SPILLING = """[...document.querySelectorAll('main *')].filter((element) => {
  const box = element.getBoundingClientRect();
  return box.width && (box.right > innerWidth + 1 || box.bottom > innerHeight + 1 || box.left < -1);
}).map((element) => element.className)"""


@pytest.mark.parametrize("size", [PHONE, TV_720, TV_1080, (3840, 2160)])
def test_the_scoreboard_fills_any_screen_in_play_and_after_the_final(table, screens, size):
    page = screens.open(table, "/scoreboard", size, paired=False)
    expect(page.locator("main")).to_contain_text("Waiting for a game")
    table.play(NEW_GAME | {"home": {"name": NAME}, "away": {"name": "W" * 40}, "clocks": True}, *SCRIMMAGE[1:], run(24))
    expect(page.locator("#situation")).to_have_text("2nd & 6")
    expect(page.locator(".home h2")).to_have_text(NAME)
    expect(page.locator(".tags")).to_have_text("Simulated")
    assert (page.evaluate(SPILLING), serious_findings(page)) == ([], [])
    table.play(*ending(100, 3))
    expect(page.locator(".box-score")).to_be_visible()
    assert (page.evaluate(SPILLING), serious_findings(page)) == ([], [])


def test_a_display_opened_in_mid_countdown_with_a_wrong_clock_shows_the_right_time(table, screens):
    table.play(NEW_GAME | {"clocks": True}, *SCRIMMAGE[1:])
    table.clock.skip(20)
    until(lambda: table.state["clock"]["left_ms"] < 39_500)  # By now the feed has had the later time.
    page = screens.open(table, "/scoreboard", before=lambda page: page.clock.set_system_time("1999-01-01"))
    expect(page.locator(".seconds")).not_to_be_empty()
    most, shown, least = (
        table.state["clock"]["left_ms"],
        page.locator(".seconds").inner_text(),
        table.state["clock"]["left_ms"],
    )
    assert least / 1000 - 1 <= int(shown) <= most / 1000 + 1.5


def test_the_overlay_is_transparent_and_announces_a_turnover(table, screens):
    table.play(*SCRIMMAGE)
    page = screens.open(table, "/overlay", TV_1080, paired=False)
    expect(page.locator("h1")).to_contain_text("1st & 10")
    table.play(run(30, fumble="tails"))
    expect(page.locator(".banner")).to_have_text("FumbleLions ball")
    backgrounds = page.evaluate(
        "[document.documentElement, document.body].map((e) => getComputedStyle(e).backgroundColor)"
    )
    assert (backgrounds, serious_findings(page)) == (["rgba(0, 0, 0, 0)"] * 2, [])


def test_the_home_page_shows_health_and_leads_to_a_past_game(serve, screens, tmp_path):
    table = serve("--manual", "--scale", tmp_path / "absent")
    table.play(NEW_GAME | {"home": {"name": NAME}}, *SCRIMMAGE[1:], run(24), NEW_GAME)
    page = screens.open(table, "/", PHONE)
    expect(page.locator("section", has_text="is not there")).to_contain_text("Check")
    for link, heading in (("Past games", "Past games"), (NAME, NAME)):
        assert serious_findings(page) == []
        page.get_by_role("link", name=link).tap()
        expect(page.locator("h1")).to_contain_text(heading)
    assert serious_findings(page) == []
    page.get_by_role("button", name="Reopen").tap()
    page.get_by_role("button", name="Put it away and reopen").tap()
    expect(page.locator("#situation")).to_contain_text("2nd & 6")


def test_overtime_has_no_timeouts_and_a_level_game_shows_its_winner(table, screens):
    pages = [screens.open(table, path) for path in ("/scoreboard", "/overlay")]
    table.play(NEW_GAME | {"rules": {"football": {"timeouts": {"per_half": 2}}}}, *SCRIMMAGE[1:])
    for page in pages:
        expect(page.locator(".pips i")).to_have_count(4)
    kick = {"type": "field_goal", "good": True}
    table.play(*ending(14, 14), {"type": "toss", "winner": "home", "choice": "first"})
    for page in pages:
        expect(page.locator(".pips")).to_have_count(0)
    table.play(run(70), kick, run(80), kick)
    for page in pages:
        expect(page.locator(".side", has_text="Winner")).to_contain_text("Lions")
    expect(pages[1].locator("h1")).to_contain_text("shorter kick")

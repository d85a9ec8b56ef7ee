"""What the coaches see when the board is in doubt, and that letting go of the screen starts nothing."""

from functools import partial

import pytest
from playwright.sync_api import expect

from buzzboard.relay.outputs.process import UNREACHABLE
from buzzboard.relay.supervisor import MAY_BE_RUNNING
from tests.rig.browser import PHONE, TABLET, TV_720, Coach, look
from tests.rig.crowd import USUAL_FILE_LIMIT, viewer
from tests.rig.games import TOUCHBACK
from tests.rig.tools import until

COUNT_TONES = """
window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { tones += 1; start.call(this, when); };
localStorage.setItem('buzzboard.muted', 'yes');
"""


def count_tones(page):
    page.add_init_script(COUNT_TONES)
    page.clock.install()


def test_the_alarm_is_seen_and_heard_until_the_board_is_known_to_be_off(serve, pins, screens):
    table = serve(env=pins.env)
    table.to_kickoff()
    phone = screens.open(table, "/console", PHONE, before=count_tones)
    scoreboard, home = screens.open(table, "/scoreboard", TV_720), screens.open(table, "/", PHONE)
    Coach(phone).tap("#timed")
    pins.wait(on=True)
    with pins.out_of_reach():
        table.relay().kill()
        for page in (phone, scoreboard, home):
            expect(page.locator(".alarm")).to_be_visible()
        expect(phone.locator(".alerts")).to_contain_text(UNREACHABLE)
        expect(home.locator("main")).to_contain_text(MAY_BE_RUNNING)
        phone.clock.run_for(1200)  # The siren's two notes sound again.
        until(lambda: phone.evaluate("tones") >= 4)
        look("alarm", phone=phone, scoreboard=scoreboard, home=home)
        table.kill()
        expect(phone.locator(".stale")).to_be_visible()
        expect(phone.locator(".alarm")).to_be_visible()
    table.start()
    for page in (phone, scoreboard):
        expect(page.locator(".alarm")).to_be_hidden()
    assert not pins.on


@pytest.mark.process
def test_an_interrupted_kickoff_is_on_every_console_until_play_goes_on(table, screens):
    table.to_kickoff()
    phone = screens.open(table, "/console", PHONE)
    Coach(phone).tap("#timed")
    table.wait_for("board_started")
    table.kill()
    tablet = screens.open(table.start(), "/console", TABLET)
    interrupted = until(lambda: table.state["board"]["interrupted"])
    assert "kickoff" in interrupted
    for page in (phone, tablet):
        expect(page.locator("#interrupted")).to_contain_text(interrupted)
    look("interrupted", phone=phone, tablet=tablet)
    table.play(TOUCHBACK)
    expect(phone.locator("#interrupted")).to_be_hidden()


@pytest.mark.process
def test_a_console_that_loses_the_table_in_mid_run_does_not_look_idle(table, screens):
    phone = screens.open(table, "/console", PHONE)
    table.board("run", seconds=30)
    expect(phone.locator("#hold")).to_contain_text("Running")
    table.kill()
    expect(phone.locator(".alarm")).to_contain_text("mid-run")
    look("lost", phone=phone)
    table.start()
    expect(phone.locator(".alarm")).to_be_hidden()


class Hands:
    """Works a console whose clock stands still unless it is moved on, and notes what it asks of the board."""

    def __init__(self, page):
        self.page, self.asked = page, []
        page.on("request", lambda it: it.url.endswith("/api/board") and self.asked.append(it.post_data_json["action"]))
        expect(page.locator("#timed")).to_be_enabled()
        page.evaluate("window.now = performance.now() + 5000; performance.now = () => window.now")

    def wait(self, ms):
        self.page.evaluate(f"window.now += {ms}")

    def starts(self):
        with self.page.expect_request(lambda it: it.url.endswith("/api/board") and "stop" in it.post_data):
            self.page.keyboard.press("Escape")
        return [action for action in self.asked if action in ("start", "run", "press")]


@pytest.mark.parametrize("key", [None, "t", "Enter"], ids=["mouse", "t", "enter"])
def test_a_bouncing_release_of_pause_starts_nothing(table, screens, key):
    table.to_scrimmage()
    hands = Hands(page := screens.open(table, "/console"))
    page.hover("#timed")
    page.focus("#timed")
    down, up = (
        (partial(it, key) for it in (page.keyboard.down, page.keyboard.up)) if key else (page.mouse.down, page.mouse.up)
    )
    table.board("start")
    expect(page.locator("#timed")).to_contain_text("Pause")
    down()
    expect(page.locator("#timed")).to_contain_text("Pass")
    for step, then_ms in ((lambda: None, 5000), (up, 10), (down, 10), (up, 0)):
        step()
        hands.wait(then_ms)
    assert hands.starts() == []


@pytest.mark.parametrize("key", [None, " "], ids=["mouse", "space"])
def test_a_bouncing_release_of_the_hold_switch_runs_no_kickoff_even_after_stop(table, screens, key):
    table.to_scrimmage()
    hands = Hands(page := screens.open(table, "/console"))
    page.hover("#hold")
    down, up = (
        (partial(it, key) for it in (page.keyboard.down, page.keyboard.up)) if key else (page.mouse.down, page.mouse.up)
    )
    down()
    assert hands.starts() == ["press"]
    table.to_kickoff()
    expect(page.locator("#timed")).to_contain_text("Kickoff")
    for step, then_ms in ((lambda: None, 5000), (up, 10), (down, 10), (up, 5000)):
        step()
        hands.wait(then_ms)
    page.click("#hold", button="right")
    assert hands.starts() == ["press"]


def test_a_swipe_or_a_resting_finger_on_the_timed_button_starts_nothing_and_a_tap_does(table, screens):
    table.to_kickoff()
    hands = Hands(page := screens.open(table, "/console", PHONE))
    box, screen = page.locator("#timed").bounding_box(), page.context.new_cdp_session(page)

    def touch(kind, *rises):
        points = [{"x": box["x"] + 20, "y": box["y"] + box["height"] - 5 - rise} for rise in rises]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    touch("Start", 0), touch("Move", 120), touch("Cancel"), hands.wait(1000)
    touch("Start", 0), hands.wait(2000), touch("End"), hands.wait(1000)
    assert hands.starts() == []
    until(lambda: page.tap("#timed") or hands.wait(1000) or table.events("board_started"))


@pytest.mark.process
def test_a_paired_console_has_a_place_when_spectators_have_all_the_others(serve, screens, closing):
    table = serve("--simulate", launcher=USUAL_FILE_LIMIT, token="a token, with #odd; marks")
    for _ in range(512):
        closing(viewer(table.port))
    expect(screens.open(table, "/scoreboard", paired=False).locator(".stale")).to_be_visible()
    expect(screens.open(table, "/console", PHONE).locator("#timed")).to_be_enabled()

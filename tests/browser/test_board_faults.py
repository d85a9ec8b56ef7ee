"""What the coaches see when the board is in doubt, and that letting go of the screen starts nothing."""

from playwright.sync_api import expect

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


def test_the_alarm_is_seen_and_heard_until_the_board_is_known_to_be_off(serve, pins, screens):
    table = serve(env=pins.env)
    table.to_kickoff()
    phone = screens.open(table, "/console", PHONE, before=lambda page: page.add_init_script(COUNT_TONES))
    scoreboard, home = screens.open(table, "/scoreboard", TV_720), screens.open(table, "/", PHONE)
    Coach(phone).tap("#timed")
    pins.wait(on=True)
    with pins.out_of_reach():
        table.relay().kill()
        for page in (phone, scoreboard, home):
            expect(page.locator(".alarm")).to_be_visible()
        expect(phone.locator(".alerts")).to_contain_text("out of reach")
        expect(home.locator("main")).to_contain_text("MAY BE RUNNING")
        until(lambda: phone.evaluate("tones") >= 4)
        look("alarm", phone=phone, scoreboard=scoreboard, home=home)
        table.kill()
        expect(phone.locator(".stale")).to_be_visible()
        expect(phone.locator(".alarm")).to_be_visible()
    table.start()
    for page in (phone, scoreboard):
        expect(page.locator(".alarm")).to_be_hidden()
    assert not pins.on


def test_an_interrupted_kickoff_is_on_every_console_until_play_goes_on(table, screens):
    table.to_kickoff()
    phone = screens.open(table, "/console", PHONE)
    Coach(phone).tap("#timed")
    table.wait_for("board_started")
    table.kill()
    tablet = screens.open(table.start(), "/console", TABLET)
    for page in (phone, tablet):
        expect(page.locator("#interrupted")).to_contain_text("The kickoff run was interrupted")
    look("interrupted", phone=phone, tablet=tablet)
    table.play(TOUCHBACK)
    expect(phone.locator("#interrupted")).to_be_hidden()


def test_letting_go_of_pause_or_a_bouncing_hold_starts_nothing(table, screens):
    table.to_scrimmage()
    page = screens.open(table, "/console")
    table.board("start")
    expect(page.locator("#timed")).to_contain_text("Pause")
    page.hover("#timed")
    page.mouse.down()
    expect(page.locator("#timed")).to_contain_text("Pass")
    page.evaluate("const real = performance.now.bind(performance); performance.now = () => real() + 5000")
    page.mouse.up()

    page.keyboard.down(" ")
    table.wait_for("board_started", 2)
    table.to_kickoff()
    expect(page.locator("#timed")).to_contain_text("Kickoff")
    page.evaluate("""for (const type of ['keyup', 'keydown', 'keyup'])
        document.body.dispatchEvent(new KeyboardEvent(type, {key: ' ', bubbles: true}))""")
    with page.expect_response(lambda answer: "stop" in (answer.request.post_data or "")):
        page.click("#stop")
    assert [event["run"] for event in table.events("board_started")] == ["pass", "open"]


def test_a_paired_console_has_a_place_when_spectators_have_all_the_others(serve, screens, closing):
    table = serve("--simulate", launcher=USUAL_FILE_LIMIT, token="a token, with #odd; marks")
    for _ in range(512):
        closing(viewer(table.port))
    expect(screens.open(table, "/scoreboard", paired=False).locator(".stale")).to_be_visible()
    expect(screens.open(table, "/console", PHONE).locator("#timed")).to_be_enabled()

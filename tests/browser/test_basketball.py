from playwright.sync_api import expect

from tests.rig.browser import PHONE, TABLET, Coach, look


def test_a_whole_game_with_the_scoreboard_following(table, screens):
    page = screens.open(table, "/console", PHONE)
    coach = Coach(page)
    displays = {name: screens.open(table, f"/{name}") for name in ("scoreboard", "overlay", "hall")}
    scoreboard = displays["scoreboard"]

    def enter(*names, **typed):
        """Tap through to the last button, filling in its form first."""
        with coach.entering():
            for name in names[:-1]:
                coach.tap(name) if name.startswith("[") else coach.button(name)
            for field, value in typed.items():
                control = page.locator(f".entry [name={field}]").last
                control.select_option(value) if control.evaluate("e => e.tagName") == "SELECT" else control.fill(value)
            coach.tap(page.locator(".panel, .controls").get_by_role("button", name=names[-1]).last)

    enter("New game", "Start the game", home="Bears", away="Lions", sport="basketball")
    for _ in range(3):
        coach.tap("#card")
    page.keyboard.press(" ")
    expect(scoreboard.locator(".left")).to_contain_text("11:44")

    enter("[data-player=home-C]", "Edit his card", "Save the card", name="Stretch", fg="52", attempts="10", blocks="5")
    enter("[data-player=home-C]", "2 points", assist="PG")
    enter("[data-player=away-SG]", "3 points")
    expect(scoreboard.locator(".banner")).to_contain_text("Three!")
    coach.tap("[data-player=home-C]")
    coach.button("Mandatory Rest")
    expect(page.locator(".toast")).to_contain_text("void")
    coach.button("Close")
    enter("Break", "Run the break", roll="37", offense="A", defense="C")
    enter("Pick", roll="00")
    enter("Shot", "Work it out", team="home", kind="assisted", player="C")
    expect(page.locator(".prompt")).to_contain_text("FG 52 becomes 62")
    enter("More", "Set", points="3")
    enter("More", "Take the highest rebound")
    enter("Deck", "5:00 time card")
    enter("[data-player=home-C]", "Mandatory Rest")
    expect(page.locator("[data-player=home-C]")).to_contain_text("fatigued")
    for display in displays.values():
        expect(display.locator("main")).to_contain_text("7:00")
    look("basketball", phone=page, tablet=screens.open(table, "/console", TABLET), **displays)
    coach.tap("[data-player=home-C]")
    expect(page.locator("#ratings")).to_contain_text("Blocks 2")
    look("basketball", player=page)
    coach.button("Close")
    enter("Bears ball")
    enter("Timeout, Bears")

    for cards in ("105", "180", "180", "180"):
        enter("Deck", "Count", count=cards)
        enter("End the period")
    expect(scoreboard.locator(".side.home")).to_contain_text("Winner")
    expect(scoreboard.locator(".box-score")).to_contain_text("Stretch")
    look("basketball", final=scoreboard)
    game = table.state["game"]
    assert (game["home"]["score"], game["away"]["score"], game["home_court"]) == (4, 3, 2)

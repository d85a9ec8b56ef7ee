from playwright.sync_api import expect

from tests.rig.browser import PHONE, TABLET, TV_1080, Coach, look
from tests.rig.games import SCRIMMAGE, run
from tests.rig.hall import HallRig, finish_match, new_offer, pass_inspection, start_match, tournament
from tests.rig.tools import until

TEAMS = [
    *("Anvils", "Bears", "Comets", "Dingoes", "Étoiles", "Foxes", "Gulls", "Hornets", "Ironclads", "Jackals"),
    *("Kestrels", "Lions", "Mighty Marauders of the Northern Marshes", "Z <b>Zebras</b>"),
]
COLOURS = [
    "navy",
    "brown",
    "blue",
    "gold",
    "white",
    "orange",
    "grey",
    "yellow",
    "black",
    "red",
    "green",
    "purple",
    "maroon",
]


def test_a_day_of_14_coaches_and_6_tables_through_the_desk(tmp_path, closing, screens):
    hall = HallRig(tmp_path, closing, 6)
    arena, tables = hall.arena, list(hall.tables.values())
    desk = screens.open(arena, "/desk", TABLET)
    organiser = Coach(desk)
    board, bracket, phone = (
        screens.open(arena, path, size, paired=False)
        for path, size in (("/hall", TV_1080), ("/bracket", TV_1080), ("/hall", PHONE))
    )

    def enter(name, within=desk):
        with organiser.entering():
            within.get_by_role("button", name=name).first.tap()

    def play_on(until_done):
        def step():
            for table in filter(new_offer, tables):
                start_match(table)
                finish_match(table)
            return until_done(tournament(arena))

        until(step, timeout=90)

    organiser.button("New tournament")
    desk.get_by_label("Name", exact=True).fill("Winter Open")
    enter("Start")
    (teams := tmp_path / "teams.csv").write_text(
        "Entries\nTeam;Colour\n" + "\n".join(map(";".join, zip(TEAMS, COLOURS, strict=False)))
    )
    with organiser.entering():
        desk.get_by_label("Or import").set_input_files(teams)
    desk.get_by_label("Team", exact=True).fill(TEAMS[-1])
    enter("Add")
    for number, name in enumerate(TEAMS[:-1]):
        pass_inspection(tables[number % 6], name)
    expect(desk.get_by_text("✓ passed")).to_have_count(13)
    look("check-in", desk=desk)
    organiser.button("Waive")
    desk.get_by_label("Reason").fill("arrived late")
    enter("Waive", desk.locator("dialog"))
    expect(desk.get_by_label("Seeding rounds")).to_have_value("3")
    enter("Draw the seeding games")

    # One coach starts from his console, and a spectator follows that table. The seventh game was kept on paper.
    coach = Coach(screens.open(tables[0], "/console", PHONE))
    expect(coach.page.locator("#assignment")).to_be_visible()
    look("offer", console=coach.page)
    with coach.entering():
        coach.tap("#assignment")
    for table in tables[1:5]:
        start_match(table)
    for number, table in enumerate(tables[:5]):
        table.play(*SCRIMMAGE[1:], run(24 + 20 * number))
    tables[5].kill()
    expect(board.locator(".table-card", has_text="table6")).to_contain_text("Offline")
    expect(board.locator(".table-card").first).to_contain_text("2nd & 6")
    look("seeding", hall=board, desk=desk, phone=phone)
    phone.locator(".table-card").first.tap()
    expect(phone.locator("#situation")).to_have_text("2nd & 6")
    desk.locator("[data-match='S1.7'] button").tap()
    for field, score in (("home", "10"), ("away", "9")):
        desk.locator(f"dialog [name={field}_score]").fill(score)
    look("paper", desk=desk)
    enter("Enter the result")
    tables[5].start()
    for table in tables[:5]:
        table.play(*[{"type": "undo"}] * 3)
        finish_match(table)
    play_on(lambda state: all(match["result"] for match in state["matches"]))

    expect(desk.get_by_role("heading", name="0 games to play")).to_be_visible()
    enter("higher")
    enter("Undo: Seeds set by hand")
    desk.get_by_label("Third-place game").check()
    enter("Draw the bracket")
    play_on(lambda state: state["champion"] and all(match["result"] for match in state["matches"]))
    for page in (desk, board, bracket):
        expect(page.locator(".champion")).to_have_text("ChampionAnvils")
    expect(bracket.locator(".match-box")).to_have_count(16)
    expect(bracket.get_by_role("cell", name=TEAMS[-1], exact=True)).to_be_visible()
    look("done", bracket=bracket, desk=desk)
    assert sum(match["result"]["how"] == "played" for match in tournament(arena)["matches"]) == 21 - 1 + 14

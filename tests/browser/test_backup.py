from playwright.sync_api import expect

from tests.rig.browser import PHONE, TABLET, Coach, look, trouble_with
from tests.rig.games import SCRIMMAGE
from tests.rig.tools import cli, until


def test_a_paired_browser_downloads_a_backup_that_restores(table, screens, serve, tmp_path):
    game = table.play(*SCRIMMAGE)
    stranger, home = screens.open(table, "/", PHONE, paired=False), screens.open(table, "/", TABLET)
    expect(stranger.get_by_label("Short code")).to_be_visible()
    expect(stranger.get_by_text("Download a backup")).to_be_hidden()
    with home.expect_download() as started:
        home.get_by_text("Download a backup").tap()
    started.value.save_as(backup := tmp_path / started.value.suggested_filename)
    look("backup", home=home)
    assert (backup.name[:17], cli("restore", backup, "--data", tmp_path / "new").returncode) == ("buzzboard-table1-", 0)
    assert serve("--manual", folder=tmp_path / "new").state["game"] == game


def test_an_arenas_home_page_tells_of_damage(serve, mosquitto, screens):
    arena = serve("--broker", mosquitto.url, verb="arena")
    arena.stop()
    (arena.folder / "journal.sqlite").write_bytes(b"")
    home = screens.open(arena.start(), "/", TABLET)
    expect(home.locator("main")).to_contain_text(until(lambda: arena.get("/api/tournament")["trouble"]))
    look("damage", arena=home)


def test_damage_is_told_on_the_console_the_desk_and_the_home_page(table, screens):
    table.play(*SCRIMMAGE)
    table.stop()
    (table.folder / "journal.sqlite").write_bytes(b"")
    damage = trouble_with(table.start(), "journal")
    pages = {name or "home": screens.open(table, f"/{name}", PHONE) for name in ("console", "desk", "")}
    for page in pages.values():
        expect(page.locator("main")).to_contain_text(damage)
    look("damage", **pages)
    Coach(pages["console"]).button("OK")
    expect(pages["console"].locator("main")).not_to_contain_text(damage)

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.rig.blank_pico import BlankPico
from tests.rig.browser import PHONE, look, trouble_with
from tests.rig.intervals import shorter
from tests.rig.pins import HOME
from tests.rig.tools import until
from tests.rig.usb import PICO

ROUTE = "/api/settings/firmware"


@pytest.mark.process
def test_a_pico_that_was_chosen_too_soon_gets_its_firmware_and_stays_chosen(serve, screens, usb, tmp_path, closing):
    table = serve(
        "--host", "127.0.0.1", verb="start", env=usb.env({"BROWSER": "true"}), intervals=shorter(pico_first_line_s=0.5)
    )
    phone = screens.open(table, "/settings", PHONE)
    expect(phone.locator("#firmware")).to_contain_text("No Pico")
    assert table.refused(ROUTE, {}) == (503, "no_pico")
    pico = closing(BlankPico(tmp_path))
    port = usb.plug(pico.port, PICO)
    table.post("/api/settings", {"relay": {"mode": "pico", "port": port}, "scale": {"port": port}})
    phone.get_by_role("button", name="Install the firmware").tap()
    phone.get_by_role("button", name="Install it").tap()
    expect(phone.locator("#firmware")).to_contain_text("Installed", timeout=60_000)
    assert pico.has_the_firmware
    assert (table.state["board"]["mode"], table.state["scale"]["format"]) == ("pico", "buzzboard")
    look("settings-firmware", phone=phone)


def test_it_never_overlaps_a_run_and_two_devices_may_ask_at_once(serve, pins, usb, tmp_path, closing):
    pico = closing(BlankPico(tmp_path))
    usb.plug(pico.port, PICO)
    table = serve(env=usb.env(pins.env))
    pins.press(table, HOME)
    pins.wait(on=True)
    assert table.refused(ROUTE, {}) == (409, "running")
    assert list(pico.files.iterdir()) == []
    pins.release(table, HOME)
    pins.wait(on=False)
    with ThreadPoolExecutor(2) as devices:
        assert [view["relay"]["mode"] for view in devices.map(table.post, [ROUTE, ROUTE])] == ["gpio", "gpio"]
    assert pico.has_the_firmware
    assert table.state["board"]["ready"]


def test_no_run_starts_during_an_install_and_the_relay_comes_back_if_it_fails(serve, pins, usb, line):
    usb.plug(line.path, PICO)
    table = serve(env=usb.env(pins.env))
    with ThreadPoolExecutor(1) as device:
        install = device.submit(table.refused, ROUTE, {})
        until(lambda: line.heard)
        assert table.refused("/api/board", {"action": "run", "seconds": 5}) == (409, "locked")
        trouble = table.request("GET", "/api/settings")[1]["trouble"]
        assert (trouble["code"], trouble["plain"]) == ("flashing", trouble_with(table, "settings"))
        line.unplug()
        assert install.result() == (503, "not_flashed")
    board = table.state["board"]
    assert (board["mode"], board["ready"], board["locked"]) == ("gpio", True, False)

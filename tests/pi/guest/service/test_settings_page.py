"""What the Settings page asks of a table inside the unit's sandbox."""

import pytest

from tests.pi.guest.balance import ADAPTER, Balance
from tests.pi.guest.system import CONFIG, DATA, eventually, run, systemctl
from tests.rig.pins import HOME

ROUTE = "/api/settings"


@pytest.fixture
def table(serve):
    """Started with no USB serial driver loaded, as on a Pi that has never had a scale."""
    systemctl("stop")
    run("modprobe", "--remove", "ftdi_sio", "usbserial")
    try:
        yield serve()
    finally:
        systemctl("stop")
        (DATA / "settings.json").unlink(missing_ok=True)
        run("modprobe", "ftdi_sio")
        run("udevadm", "settle")


def test_a_scale_that_is_plugged_in_later_and_a_switchs_manner_are_chosen_and_kept(table, header, closing):
    shown, config = table.ask(ROUTE), CONFIG.read_text()
    assert shown["locked"] == {"board.run_cap_seconds": {"source": "config", "where": str(CONFIG)}}
    assert ADAPTER not in [port["device"] for port in shown["ports"]]

    run("modprobe", "ftdi_sio")
    (port,) = eventually(
        lambda: [it for it in table.ask(ROUTE)["ports"] if it["name"].startswith("/dev/serial/by-id/")]
    )
    closing(Balance()).grams = 1.5
    choices = {"scale": {"port": port["name"], "format": "and"}, "switches": {"switch_mode": "toggle"}}
    assert table.ask(ROUTE, choices)["trouble"] is None
    eventually(lambda: table.state["scale"]["grams"] == "1.500")
    assert [it for it in table.ask(f"{ROUTE}/doctor", {})["findings"] if it["level"] == "FAIL"] == []
    assert (header.starts, CONFIG.read_text()) == (0, config)

    systemctl("restart")
    table.wait_until_ready()
    eventually(lambda: table.state["scale"]["grams"] == "1.500")
    table.to_scrimmage()
    header.tap(HOME)
    table.wait_for("board_started")
    assert table.request("POST", ROUTE, {"relay": {"mode": "manual"}})[0] == 409
    assert header.on, "a toggled switch keeps it on"
    table.board("stop")
    header.wait(on=False)

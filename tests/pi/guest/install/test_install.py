"""The first install, on a Pi that has nothing. These tests are steps, in order."""

import re
import time
from pathlib import Path

from tests.pi.guest.system import CLONE, CONFIG, CURRENT, DATA, as_owner, install, run, unit_says
from tests.pi.guest.table import Table
from tests.rig.games import NEW_GAME


def test_the_guest_has_no_network():
    assert [path.name for path in Path("/sys/class/net").iterdir()] == ["lo"]


def test_a_dry_run_needs_no_sudo_and_changes_nothing():
    assert "would run" in as_owner(CLONE / "hardware/install.sh", "--dry-run")
    assert [path for path in (CONFIG, DATA, CURRENT.parent) if path.exists()] == []
    run("getent", "passwd", "buzzboard", status=2)


def test_the_installer_fetches_its_packages_starts_the_table_and_shows_a_link_that_pairs(note):
    began = time.monotonic()
    output = install(CLONE)
    note("the installer", time.monotonic() - began)
    assert "Installing python3-lgpio python3-venv." in output
    assert "Reboot before you connect the board" in output
    table = Table(token=re.search(r"#token=(\S+)", output)[1])
    assert table.state["board"]["mode"] == "gpio"
    assert table.play(NEW_GAME)["revision"] == 1


def test_mosquitto_serves_as_the_tables_child_and_not_as_debians_service():
    assert run("systemctl", "show", "--value", "-p", "UnitFileState", "mosquitto").strip() == "disabled"
    assert run("systemctl", "show", "--value", "-p", "ActiveState", "mosquitto").strip() == "inactive"
    assert Table().broker.username() == "buzzboard"
    assert "port 1883. Mosquitto serves" in Table().state["health"]["parts"][3]["message"]


def test_before_the_reboot_the_doctor_warns_of_strict_gpiod():
    assert re.search(r"(?im)^warn.*strict_gpiod", as_owner("buzzboard", "doctor"))
    Table().wait_until_ready()


def test_a_second_run_leaves_the_table_running():
    before = unit_says("InvocationID"), CURRENT.resolve()
    assert "installed already" in install(CLONE)
    assert (unit_says("InvocationID"), CURRENT.resolve()) == before

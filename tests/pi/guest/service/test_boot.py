"""The Pi after the reboot that the installer asked for."""

import os

from tests.pi.guest.header import CHIP, PERSIST
from tests.pi.guest.system import eventually, unit_says
from tests.pi.guest.table import Table, chips_held


def test_the_table_starts_with_the_pi_and_has_its_game(header, note):
    table = Table()
    eventually(lambda: unit_says("ActiveState") == "active")
    assert (unit_says("NRestarts"), header.starts) == ("0", 0)
    assert table.state["game"]["revision"] == 1
    began, ready = (int(unit_says(f"{what}TimestampMonotonic")) / 1e6 for what in ("ExecMainStart", "ActiveEnter"))
    note("the table's start", ready - began)


def test_the_installers_line_in_config_txt_has_turned_strict_gpiod_on():
    assert PERSIST.read_text() == "N\n"


def test_the_header_is_found_behind_the_decoys_at_0_and_4():
    assert CHIP > 4
    assert chips_held(Table().relay) == {f"/dev/gpiochip{CHIP}"}


def test_neither_process_is_root_and_only_the_relay_process_is_real_time():
    table = Table()
    assert [(process.username(), os.sched_getparam(process.pid).sched_priority) for process in table.processes] == [
        ("buzzboard", 0),
        ("buzzboard", 50),
    ]

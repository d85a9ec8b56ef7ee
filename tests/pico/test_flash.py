"""Real mpremote, against the prompt of real MicroPython on a pty."""

import pytest
import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from buzzboard.base import Unavailable
from buzzboard.pico import flash as flash_module
from buzzboard.pico.flash import flash
from tests.rig.blank_pico import BlankPico
from tests.rig.tools import cli
from tests.rig.usb import ADAPTER, PICO


@pytest.fixture
def blank_pico(tmp_path, closing):
    return closing(BlankPico(tmp_path))


@pytest.fixture
def plug_in(monkeypatch):
    """Sets the USB ports, each of its kind."""

    def plug_in(*ports):
        listing = [ListPortInfo(str(at)) for at, _ in ports]
        for port, (_, kind) in zip(listing, ports, strict=True):
            vars(port).update(kind, serial_number="E661")
        monkeypatch.setattr(list_ports, "comports", lambda: listing)

    return plug_in


def test_the_pico_is_found_and_upgraded_with_its_calibration_kept_and_a_balance_left_alone(plug_in, line, blank_pico):
    (blank_pico.files / "main.py").write_text("print('old')")
    (blank_pico.files / "calibration.txt").write_text("1,2,3*ABCD")
    plug_in((line.path, ADAPTER), (blank_pico.port, PICO))
    flash("auto")
    assert blank_pico.has_the_firmware
    assert (blank_pico.files / "calibration.txt").read_text() == "1,2,3*ABCD"
    assert line.heard == b""


@pytest.mark.parametrize("name", ["auto", "{}", "port:{}", "id:E661"])
def test_a_port_that_a_table_holds_is_called_in_use_and_hears_nothing(plug_in, line, name):
    plug_in((line.path, PICO))
    with serial.Serial(str(line.path), exclusive=True), pytest.raises(Unavailable, match=r"in use.*Stop"):
        flash(name.format(line.path))
    assert line.heard == b""


@pytest.mark.parametrize("kinds", [[ADAPTER], [PICO, PICO]])
def test_it_does_not_guess(plug_in, tmp_path, kinds):
    ports = [(str(tmp_path / str(number)), kind) for number, kind in enumerate(kinds)]
    plug_in(*ports)
    with pytest.raises(Unavailable, match="--port") as refusal:
        flash("auto")
    assert [port in refusal.value.message for port, _ in ports] == [kind is PICO for kind in kinds]


def test_a_pico_that_does_not_answer_is_given_up(line, monkeypatch):
    monkeypatch.setattr(flash_module, "TIMEOUT_S", 1)
    with pytest.raises(Unavailable) as refusal:
        flash(str(line.path))
    assert refusal.value.code == "not_flashed"


def test_the_command_names_a_port_that_is_not_there(tmp_path):
    done = cli("flash", "--port", tmp_path / "gone")
    assert done.returncode == 1
    assert all(words in done.stderr for words in ("Pico", str(tmp_path / "gone"), "not there"))


def test_an_upgrade_that_is_cut_short_leaves_no_old_main_to_start_on_new_parts(blank_pico):
    (blank_pico.files / "main.py").write_text("print('old')")
    (blank_pico.files / "link.py").mkdir()
    (blank_pico.files / "link.py/link.py").mkdir()  # It cannot be written.
    with pytest.raises(Unavailable) as refusal:
        flash(str(blank_pico.port))
    assert refusal.value.code == "not_flashed"
    assert ((blank_pico.files / "board.py").exists(), (blank_pico.files / "main.py").exists()) == (True, False)

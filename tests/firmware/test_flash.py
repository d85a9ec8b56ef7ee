"""Real mpremote, against the prompt of real MicroPython on a pty."""

import os
import subprocess
import tty
from types import SimpleNamespace

import pytest
import serial

from buzzboard.common import Unavailable
from buzzboard.flashing import _flash, flash
from tests.rig.tools import ROOT, cli, program

ADAPTER, PICO = 0x0403, 0x2E8A


@pytest.fixture
def blank_pico(tmp_path):
    (files := tmp_path / "flash").mkdir()
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    (port := tmp_path / "pico").symlink_to(os.ttyname(theirs))
    with subprocess.Popen([program("micropython")], stdin=ours, stdout=ours, stderr=ours, cwd=files) as process:
        yield SimpleNamespace(port=port, files=files)
        process.kill()
    os.close(ours)
    os.close(theirs)


@pytest.fixture
def plug_in(monkeypatch):
    """Sets the USB ports, each with its vendor."""

    def plug_in(*ports):
        listing = [SimpleNamespace(device=str(at), vid=vid, serial_number=f"E66{vid}") for at, vid in ports]
        monkeypatch.setattr(_flash, "comports", lambda: listing)

    return plug_in


def programs_in(folder):
    return {file.name: file.read_bytes() for file in folder.glob("*.py")}


def test_the_pico_is_found_and_upgraded_with_its_calibration_kept_and_a_balance_left_alone(plug_in, line, blank_pico):
    (blank_pico.files / "main.py").write_text("print('old')")
    (blank_pico.files / "calibration.txt").write_text("1,2,3*ABCD")
    plug_in((line.path, ADAPTER), (blank_pico.port, PICO))
    flash("auto")
    assert programs_in(blank_pico.files) == programs_in(ROOT / "firmware")
    assert (blank_pico.files / "calibration.txt").read_text() == "1,2,3*ABCD"
    assert line.heard == b""


@pytest.mark.parametrize("name", ["auto", "{}", "port:{}", f"id:E66{PICO}"])
def test_a_port_that_a_table_holds_is_called_in_use_and_hears_nothing(plug_in, line, name):
    plug_in((line.path, PICO))
    with serial.Serial(str(line.path), exclusive=True), pytest.raises(Unavailable, match=r"in use .* Stop the table"):
        flash(name.format(line.path))
    assert line.heard == b""


@pytest.mark.parametrize(("vendors", "words"), [([ADAPTER], "No Pico"), ([PICO, PICO], "Choose one")])
def test_it_does_not_guess(plug_in, tmp_path, vendors, words):
    plug_in(*((tmp_path / str(number), vendor) for number, vendor in enumerate(vendors)))
    with pytest.raises(Unavailable, match=words):
        flash("auto")


def test_a_pico_that_does_not_answer_is_given_up(line, monkeypatch):
    monkeypatch.setattr(_flash, "PATIENCE_S", 1)
    with pytest.raises(Unavailable, match="did not take the firmware"):
        flash(str(line.path))


def test_the_command_names_a_port_that_is_not_there(tmp_path):
    done = cli("flash", "--port", tmp_path / "gone")
    assert done.returncode == 1
    assert f"The Pico's port {tmp_path / 'gone'} is not there" in done.stderr

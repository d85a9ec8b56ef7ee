from types import SimpleNamespace

import pytest
import serial

from hardware import flash

ADAPTER, PICO = 0x0403, 0x2E8A


@pytest.fixture
def plug_in(monkeypatch):
    """Sets the USB ports by vendor, and gives the list of commands that would have been run."""
    commands = []

    def run(command, check):
        commands.append(command)
        return SimpleNamespace(returncode=0)

    def plug_in(*ports):
        monkeypatch.setattr(flash, "comports", lambda: [SimpleNamespace(device=str(at), vid=vid) for at, vid in ports])
        return commands

    monkeypatch.setattr(flash.subprocess, "run", run)
    return plug_in


def test_the_pico_is_flashed_with_resume_and_a_balance_is_left_alone(plug_in, line, tmp_path):
    commands = plug_in((tmp_path / "balance", ADAPTER), (line.path, PICO))
    assert flash.flash() == 0
    (command,) = commands
    assert command[3:7] == ["connect", str(line.path), "resume", "cp"]
    assert str(flash.FIRMWARE / "main.py") in command


@pytest.mark.parametrize("named", [False, True])
def test_a_port_that_a_table_holds_is_called_in_use(plug_in, line, named):
    commands = plug_in((line.path, PICO))
    with serial.Serial(str(line.path), exclusive=True), pytest.raises(SystemExit, match=r"in use .* Stop the table"):
        flash.flash(str(line.path) if named else "auto")
    assert commands == []


@pytest.mark.parametrize(("vendors", "words"), [([ADAPTER], "No Pico"), ([PICO, PICO], "Choose one")])
def test_it_does_not_guess(plug_in, tmp_path, vendors, words):
    plug_in(*((tmp_path / str(number), vendor) for number, vendor in enumerate(vendors)))
    with pytest.raises(SystemExit, match=words):
        flash.flash()

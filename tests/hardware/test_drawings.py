import re
from xml.etree import ElementTree

import pytest
from gpiozero.pins.pi import PiBoardInfo

from buzzboard.relay.settings import BoardSettings
from buzzboard.relay_process import _process
from hardware import circuit, drawings
from tests.rig.tools import ROOT

PI_PINS = [*circuit.PI_SIGNALS.values(), *(pin for pin in vars(circuit).values() if isinstance(pin, circuit.Pin))]
README = (ROOT / "hardware/README.md").read_text()


def test_the_drawn_pins_are_the_default_ones():
    drawn = {setting: pin.name for setting, pin in circuit.PI_SIGNALS.items()}
    assert drawn == {setting: f"GPIO{pin}" for setting, pin in BoardSettings().pins.items()}
    assert BoardSettings().active_high, "the drawings pull the relay's pin down"


@pytest.mark.parametrize("revision", [0xA02082, 0x902120, 0xC03111, 0xC04170], ids=["3B", "Zero2W", "4B", "5"])
def test_each_pin_is_in_that_place_on_the_header(revision):
    header = PiBoardInfo.from_revision(revision).headers["J8"].pins
    assert [header[pin.place].name for pin in PI_PINS] == [pin.name for pin in PI_PINS]


def test_the_scale_is_drawn_as_the_firmware_reads_it():
    pins = dict(re.findall(r"^(\w+)_PIN = (\d+)$", (ROOT / "firmware/main.py").read_text(), re.MULTILINE))
    assert (circuit.PICO["DT"].name, circuit.PICO["SCK"].name) == (f"GP{pins['DATA']}", f"GP{pins['CLOCK']}")


def test_the_committed_drawings_are_fresh():
    committed = {path: path.read_text("utf-8") for path in drawings.FOLDER.iterdir()}
    assert committed == drawings.files(), "run: make drawings"


def test_every_pin_is_in_a_drawing_and_every_drawing_in_the_manual():
    words = set()
    for path in drawings.FOLDER.iterdir():
        svg = ElementTree.parse(path).getroot()
        assert svg[0].get("fill") == "white"
        assert f"(wiring/{path.name})" in README
        words.update(svg.itertext())
    assert {str(pin) for pin in (*PI_PINS, *circuit.PICO.values(), *circuit.PICO_SIGNALS.values())} <= words


def test_the_cut_off_outlasts_the_heartbeat_twice_over_as_the_manual_says():
    running, idle = (2000 * (_process.HEARTBEAT_S + poll) for poll in (_process.RUNNING_POLL_S, _process.IDLE_POLL_S))
    shortest, longest = circuit.cut_off_range_ms()
    assert shortest > 2 * max(running, idle)
    for figure in (running, idle, shortest, longest):
        assert f"{figure:.0f} ms" in README

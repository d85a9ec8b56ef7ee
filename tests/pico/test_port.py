"""The port of a Pico that is the relay."""

import queue

import pytest

from buzzboard.pico.framing import frame
from buzzboard.pico.port import PicoPort
from tests.rig.tools import until


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("COM3", "com3", True),
        ("COM12", r"\\.\COM12", True),
        ("/dev/cu.usb1", "/dev/tty.usb1", True),
        ("COM3", "COM4", False),
    ],
)
def test_one_device_may_have_two_names(one, other, same):
    assert PicoPort(one).serves(other) == same


@pytest.mark.slow
def test_it_is_written_to_only_while_our_firmware_is_heard_and_is_opened_again_if_that_ends(line, closing):
    told, port = queue.SimpleQueue(), closing(PicoPort(str(line.path), silent_reads=20))
    port.open(told.put)
    port.send(b"too early")
    line.repeating = frame("BB1,7,E,missing")
    until(lambda: port.has_our_firmware)
    port.send(b"in time")
    until(lambda: line.heard)
    line.repeating = b""
    assert told.get(timeout=30) is None
    port.send(b"too late")
    until(lambda: port.error is None)
    assert (line.heard, port.has_our_firmware) == (b"in time", False)

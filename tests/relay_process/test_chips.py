"""Choosing among chips. `make test-pi` reads real ones."""

import errno

import pytest

from buzzboard.base import Malformed
from buzzboard.relay_process import PinFault
from buzzboard.relay_process._pins import choose_chip
from buzzboard.settings.layers import load_settings

PI_5 = {11: "gpio-brcmstb@107d508500", 12: "gpio-brcmstb@107d508520", 15: "pinctrl-rp1"}
DENIED = PermissionError(errno.EACCES, "Permission denied")


@pytest.mark.parametrize(
    ("chips", "wanted", "number"),
    [
        (PI_5, None, 15),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, None, 4),
        ({0: "ftdi-cbus", 1: "pinctrl-bcm2711", 2: "raspberrypi-exp-gpio"}, None, 1),
        ({0: DENIED, 1: "pinctrl-bcm2835"}, None, 1),
        (PI_5, 12, 12),
        ({0: "mine", 1: "pinctrl-rp1"}, 0, 0),
        (PI_5, "gpio-brcmstb@107d508500", 11),
    ],
)
def test_the_header_is_found_by_its_label_unless_a_chip_is_named(chips, wanted, number):
    assert choose_chip(chips, wanted) == number


@pytest.mark.parametrize(
    ("chips", "wanted", "words"),
    [
        ({}, None, "no GPIO chip.*Raspberry Pi"),
        ({0: "INT34C6:00"}, None, r"header.*gpio_chip.*0 \(INT34C6:00\)"),
        (PI_5, 4, r"\b4\b.*15 \(pinctrl-rp1\)"),
        ({0: "other", 15: DENIED}, None, "gpiochip15.*Permission denied.*'gpio'"),
        ({0: DENIED, 15: DENIED}, 15, "gpiochip15.*Permission denied"),
    ],
)
def test_a_chip_is_never_guessed_and_the_cause_is_named(chips, wanted, words):
    with pytest.raises(PinFault, match=words):
        choose_chip(chips, wanted)


def test_a_chip_is_named_as_people_write_it():
    def chip(value):
        return load_settings(None, {"board": {"gpio_chip": value}}).board.gpio_chip

    assert [chip(value) for value in (15, "15", "gpiochip15", "/dev/gpiochip15")] == [15] * 4
    assert (chip(0), chip("pinctrl-rp1")) == (0, "pinctrl-rp1")
    for wrong in (True, -1, 1.5, ""):
        with pytest.raises(Malformed, match=r"gpio_chip.*\b15\b"):
            chip(wrong)

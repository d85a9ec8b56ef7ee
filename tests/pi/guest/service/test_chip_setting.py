"""`[board] gpio_chip` names a chip other than the one that would be found."""

import time

import pytest

from tests.pi.guest.system import CONFIG, eventually, log_since, systemctl
from tests.pi.guest.table import chips_held, settings


@pytest.mark.parametrize(("value", "chip"), [("7", 7), ('"gpio-brcmstb@9"', 9)], ids=["number", "label"])
def test_a_chip_is_chosen_by_its(serve, value, chip):
    assert chips_held(serve(board=f"gpio_chip = {value}").relay) == {f"/dev/gpiochip{chip}"}


def test_a_chip_that_is_not_there_is_named_in_the_log():
    systemctl("stop")
    CONFIG.write_text(settings(board='gpio_chip = "pinctrl-absent"'))
    began = time.monotonic()
    systemctl("start", "--no-block")
    eventually(lambda: "pinctrl-absent" in log_since(began))

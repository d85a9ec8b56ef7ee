"""Finds the GPIO chip behind a Pi's header. Its number changes with the model and the kernel; its label does not."""

import struct
import sys
from collections.abc import Mapping
from pathlib import Path

from buzzboard.board._terms import PinFault

HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")

# From linux/gpio.h: struct gpiochip_info is a name, a label and a count of lines.
_CHIP_INFO = struct.Struct("32s32sI")
_GET_CHIP_INFO = 0x8044B401

Chips = Mapping[int, str | OSError]
"""By number, each chip's label, or why it cannot be opened."""


def list_chips() -> Chips:
    if sys.platform == "win32":
        return {}
    import fcntl

    chips: dict[int, str | OSError] = {}
    for path in Path("/dev").glob("gpiochip*"):
        if (digits := path.name.removeprefix("gpiochip")).isdecimal():
            try:
                with path.open("r+b", buffering=0) as chip:
                    _, label, _ = _CHIP_INFO.unpack(fcntl.ioctl(chip, _GET_CHIP_INFO, bytes(_CHIP_INFO.size)))
                chips[int(digits)] = label.rstrip(b"\0").decode(errors="replace")
            except OSError as error:
                chips[int(digits)] = error
    return dict(sorted(chips.items()))


def choose_chip(chips: Chips, wanted: int | str | None) -> int:
    """The number of the chip that is `wanted`, by number or by label, or else that of the header's."""
    if not chips:
        raise PinFault("this machine has no GPIO chip", "Only a Raspberry Pi can switch the board by its pins.")
    names = HEADER_LABELS if wanted is None else (wanted,)
    for number, label in chips.items():
        if isinstance(label, str) and (label in names or number in names):
            return number
    for number, error in chips.items():
        if isinstance(error, OSError) and (number == wanted or not isinstance(wanted, int)):
            denied = isinstance(error, PermissionError)
            advice = "Add this user to the 'gpio' group, and log in again." if denied else "Reboot, and try again."
            raise PinFault(f"/dev/gpiochip{number} cannot be opened: {error.strerror}", advice)
    found = ", ".join(f"{number} ({label})" for number, label in chips.items() if isinstance(label, str))
    missing = "no GPIO chip has the label of a Pi's header" if wanted is None else f"there is no GPIO chip {wanted}"
    raise PinFault(missing, f"Set gpio_chip under [board] to the header's number or label. The chips are {found}.")

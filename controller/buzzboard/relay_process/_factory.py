"""Finds the GPIO chip behind a Pi's header, chooses gpiozero's pin factory, and names the cause when there is none."""

import contextlib
import importlib.util
import os
import struct
import sys
import tempfile
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from buzzboard.relay_process._messages import Mode, PinFault, Wiring

HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
Chips = Mapping[int, str | OSError]
"""By number, each chip's label, or why it cannot be opened."""
SCRATCH_PLACES = ("/dev/shm", "/tmp", "/var/tmp", ".")
"""Memory comes first, because it works while a disk is full, stalled or gone."""

# From linux/gpio.h: struct gpiochip_info is a name, a label and a count of lines.
_CHIP_INFO = struct.Struct("32s32sI")
_GET_CHIP_INFO = 0x8044B401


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


def open_factory(wiring: Wiring) -> Any:
    if wiring.mode is Mode.SIMULATED:
        from gpiozero.pins.mock import MockFactory

        return MockFactory()
    named = os.environ.get("GPIOZERO_PIN_FACTORY")
    with _in_a_scratch_folder():
        if named is not None and named.lower() != "lgpio":
            return _named_factory(named)
        if named is None and wiring.chip is None and importlib.util.find_spec("lgpio") is None:
            with contextlib.suppress(Exception):  # If no other library serves, lgpio is the one to ask for.
                return _default_factory()
        return _lgpio_factory(choose_chip(list_chips(), wiring.chip))


def _default_factory() -> Any:
    from gpiozero import Device

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # gpiozero warns of each library that it tries in vain.
        Device.ensure_pin_factory()
    return Device.pin_factory


def _named_factory(name: str) -> Any:
    try:
        return _default_factory()
    except Exception as error:  # Each pin library has errors of its own.
        advice = "Mend GPIOZERO_PIN_FACTORY, or unset it to use python3-lgpio."
        raise PinFault(f"GPIOZERO_PIN_FACTORY is '{name}', which fails: {error}", advice) from None


def _lgpio_factory(chip: int) -> Any:
    from gpiozero import PinUnknownPi

    try:
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=chip)
    except ImportError as error:
        advice = "Install python3-lgpio, and make the virtual environment with --system-site-packages."
        raise PinFault(f"lgpio cannot be loaded: {error}", advice) from None
    except PinUnknownPi as error:
        raise PinFault(f"this is no Raspberry Pi that gpiozero knows: {error}") from None


@contextlib.contextmanager
def _in_a_scratch_folder() -> Iterator[None]:
    """lgpio makes a pipe in the working folder as it loads, and needs the folder no more once that is open."""
    with contextlib.ExitStack() as stack:
        for place in SCRATCH_PLACES:
            with contextlib.suppress(OSError):
                scratch = tempfile.TemporaryDirectory(prefix="buzzboard-", dir=place, ignore_cleanup_errors=True)
                os.chdir(stack.enter_context(scratch))
                break
        try:
            yield
        finally:
            os.chdir("/")

"""Chooses gpiozero's pin factory, and names the cause when there is none."""

import contextlib
import importlib.util
import os
import tempfile
import warnings
from collections.abc import Iterator
from typing import Any

from buzzboard.board._chips import choose_chip, list_chips
from buzzboard.board._terms import Mode, PinFault, Wiring

SCRATCH_PLACES = ("/dev/shm", "/tmp", "/var/tmp", ".")
"""Memory comes first, because it works while a disk is full, stalled or gone."""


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

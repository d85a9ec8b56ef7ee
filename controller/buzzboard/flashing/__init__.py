"""Copies the firmware to a Pico that has MicroPython, with mpremote."""

from buzzboard.flashing._flash import flash, only_pico

__all__ = ["flash", "only_pico"]

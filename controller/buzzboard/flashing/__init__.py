"""Copies the firmware to a Pico that has MicroPython, with mpremote."""

from buzzboard.flashing._flash import flash

__all__ = ["flash"]

"""Runs first, after any kind of reset, and even if main.py is damaged: the relay is off before anything else."""

from machine import Pin

Pin(16, Pin.OUT, value=0)  # relay_pins.RELAY_PIN. Nothing is imported here, so that nothing can fail.

"""The pins and the part values that the drawings show. The tests hold them against the controller and the firmware."""

from typing import NamedTuple


class Pin(NamedTuple):
    name: str
    place: int
    """Its number on the header."""

    def __str__(self) -> str:
        return f"{self.name} (pin {self.place})"


# The Pi, by the names of the settings.
PI_SIGNALS = {
    "relay_pin": Pin("GPIO17", 11),
    "heartbeat_pin": Pin("GPIO27", 13),
    "home_pin": Pin("GPIO23", 16),
    "away_pin": Pin("GPIO24", 18),
    "stop_pin": Pin("GPIO25", 22),
    "timed_pin": Pin("GPIO22", 15),
}
PI_3V3 = Pin("3V3", 1)
PI_5V = Pin("5V", 2)
PI_RELAY_GROUND = Pin("GND", 9)
PI_SWITCH_GROUND = Pin("GND", 20)

# The Pico, by the names on the HX711's board.
PICO = {
    "VCC": Pin("VBUS", 40),
    "VDD": Pin("3V3 OUT", 36),
    "DT": Pin("GP14", 19),
    "SCK": Pin("GP15", 20),
    "GND": Pin("GND", 18),
}

CUT_OFF_KILOHMS = 470
CUT_OFF_MICROFARADS = 1


def cut_off_range_ms() -> tuple[float, float]:
    """The 74HC123's shortest and longest pulse, K x R x C: K from 0.40 to 0.55, R within 5% and C within 10%."""
    rc_ms = CUT_OFF_KILOHMS * CUT_OFF_MICROFARADS
    return 0.40 * rc_ms * 0.95 * 0.9, 0.55 * rc_ms * 1.05 * 1.1

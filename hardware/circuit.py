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

# The Pico as the relay, by the names in the firmware.
PICO_SIGNALS = {
    "RELAY": Pin("GP16", 21),
    "HOME": Pin("GP18", 24),
    "AWAY": Pin("GP19", 25),
    "STOP": Pin("GP20", 26),
    "TIMED": Pin("GP21", 27),
}
PICO_GROUNDS = {"relay": Pin("GND", 23), "switches": Pin("GND", 28)}
PICO_PULL_DOWN_KILOHMS = 4.7
"""A Pico 2's pin leaks while nothing drives it (erratum RP2350-E9), and needs 8.2 kΩ or less to stay low."""

CUT_OFF_KILOHMS = 470
CUT_OFF_MICROFARADS = 1


def cut_off_range_ms() -> tuple[float, float]:
    """The 74HC123's shortest and longest pulse, K x R x C: K from 0.40 to 0.55, R within 5% and C within 10%."""
    rc_ms = CUT_OFF_KILOHMS * CUT_OFF_MICROFARADS
    return 0.40 * rc_ms * 0.95 * 0.9, 0.55 * rc_ms * 1.05 * 1.1

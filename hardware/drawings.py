"""The wiring diagrams. `make drawings` writes them to hardware/wiring."""

# Schemdraw's elements have no annotations.
# mypy: allow-untyped-calls

from pathlib import Path

from schemdraw import elements

from hardware import circuit
from hardware.circuit import PI_RELAY_GROUND, PI_SIGNALS, PICO, PICO_GROUNDS, PICO_SIGNALS, Pin
from hardware.sheet import Sheet, Terminals

FOLDER = Path(__file__).parent / "wiring"
PI = "Raspberry Pi"


def _pull_down(sheet: Sheet, x: float, top: float, bottom: float, kilohms: float = 10) -> None:
    sheet.part(elements.Resistor(), (x, top), (x, bottom))
    sheet.text((x + 0.4, (top + bottom) / 2), f"{kilohms} kΩ", "left")
    sheet.dots((x, top))


def _relay_input(sheet: Sheet) -> None:
    sheet.wire((4, 3), (8, 3))
    sheet.wire((4, 1), (8, 1))
    _pull_down(sheet, 5.5, 3, 1)
    sheet.dots((5.5, 1))


def mains_board() -> Sheet:
    sheet = Sheet()
    sheet.box(PI, (0, 0), (4, 5), right={3: PI_SIGNALS["relay_pin"], 1: PI_RELAY_GROUND})
    _relay_input(sheet)
    outlets: Terminals = {4: "its own cord", 1: "NORMALLY OFF outlet"}
    sheet.box("Enclosed plug-in relay", (8, 0), (15, 5), {3: "trigger +", 1: "trigger -"}, outlets)
    sheet.box("Wall outlet", (18.5, 3.4), (23, 4.6))
    sheet.box("Board", (18.5, 0), (23, 2), {1: "its own switch left on"})
    for y in outlets:
        sheet.wire((15, y), (18.5, y), width=5)
        sheet.text((16.75, y + 0.45), "plug in")
    sheet.text((0, -0.9), "Thick lines are factory-made mains cords. Never cut, open or wire them.", "left")
    return sheet


def battery_board() -> Sheet:
    sheet = Sheet()
    sheet.box(PI, (0, 0), (4, 6), right={5: circuit.PI_5V, 3: PI_SIGNALS["relay_pin"], 1: PI_RELAY_GROUND})
    sheet.wire((4, 5), (8, 5))
    _relay_input(sheet)
    contacts: Terminals = {5: "NO", 3: "NC (unused)", 1: "COM"}
    sheet.box("Relay module, active high", (8, 0), (13, 6), {5: "VCC", 3: "IN", 1: "GND"}, contacts)
    sheet.wire((13, 1), (15, 1))
    sheet.part(elements.Battery(), (15, 1), (19, 1))
    sheet.text((16.2, 1.4), "+")
    sheet.text((17, 0), "the board's batteries")
    sheet.wire((19, 1), (23, 1))
    sheet.wire((13, 5), (14.5, 5))
    sheet.part(elements.Switch(), (14.5, 5), (17, 5))
    sheet.text((15.75, 6), "its switch")
    sheet.part(elements.ResistorVar(), (17, 5), (20, 5))
    sheet.text((18.5, 6), "its speed dial")
    sheet.wire((20, 5), (23, 5))
    sheet.part(elements.Motor(), (20.5, 5), (20.5, 1))
    sheet.text((19.7, 3), "its motor", "right")
    sheet.part(elements.Schottky(), (23, 1), (23, 5))
    sheet.text((23.5, 3), "diode,\nband to +", "left")
    sheet.dots((20.5, 5), (20.5, 1))
    sheet.text((0, -1.1), "The contact goes in the batteries' + lead. No wire joins the board to the Pi.", "left")
    return sheet


def _buttons(sheet: Sheet, timed: Pin, home: Pin, away: Pin, stop: Pin, ground: Pin) -> Terminals:
    """Gives the terminals that they are wired to."""
    rows = {7: (timed, "Timed button"), 5.5: (home, "Home switch"), 4: (away, "Away switch"), 2.5: (stop, "STOP")}
    for y, (_, name) in rows.items():
        sheet.part(elements.Resistor(), (4, y), (8, y))
        sheet.text((6, y + 0.6), "1 kΩ")
        sheet.part(elements.Button(), (8, y), (13, y))
        sheet.text((13.4, y), name, "left")
    sheet.wire((13, 7), (13, 1), (4, 1))
    sheet.dots((13, 5.5), (13, 4), (13, 2.5))
    return {y: pin for y, (pin, _) in rows.items()} | {1: ground}


def switches() -> Sheet:
    sheet = Sheet()
    timed, home, away, stop = (PI_SIGNALS[f"{name}_pin"] for name in ("timed", "home", "away", "stop"))
    sheet.box(PI, (0, 0), (4, 8), right=_buttons(sheet, timed, home, away, stop, circuit.PI_SWITCH_GROUND))
    sheet.text((0, -0.9), "All four are momentary and normally open. The Pi supplies the pull-ups.", "left")
    return sheet


def pico_relay() -> Sheet:
    sheet = Sheet()
    timed, home, away, stop = (PICO_SIGNALS[name] for name in ("TIMED", "HOME", "AWAY", "STOP"))
    buttons = _buttons(sheet, timed, home, away, stop, PICO_GROUNDS["switches"])
    relay: Terminals = {13: PICO["VCC"], 11.5: PICO_SIGNALS["RELAY"], 9: PICO_GROUNDS["relay"]}
    sheet.box("Pico", (0, 0), (4, 14), right={**relay, **buttons})
    inputs: Terminals = {13: "VCC (a relay module only)", 11.5: "trigger + or IN", 9: "trigger - or GND"}
    sheet.box("Relay, active high", (9.5, 8.3), (16, 14), inputs)
    for y in relay:
        sheet.wire((4, y), (9.5, y))
    _pull_down(sheet, 6, 11.5, 9, circuit.PICO_PULL_DOWN_KILOHMS)
    sheet.dots((6, 9))
    sheet.wire((-3, 7), (0, 7), width=5)
    sheet.text((-1.6, 7.8), "USB to the\ncomputer")
    sheet.text((0, -0.9), "The relay's other side goes to the board, just as it does with a Pi.", "left")
    return sheet


def cut_off() -> Sheet:
    sheet = Sheet()
    heartbeat, relay = PI_SIGNALS["heartbeat_pin"], PI_SIGNALS["relay_pin"]
    sheet.box(PI, (0, -0.7), (4, 11), right={10: circuit.PI_3V3, 7: heartbeat, 2: relay, 0: PI_RELAY_GROUND})
    for y, mark in ((10, sheet.supply), (0, sheet.ground)):
        sheet.wire((4, y), (5, y))
        mark((5, y))

    inputs: Terminals = {
        10: "VCC (pin 16)",
        8.1: "/1RD (pin 3)",
        7: "1B (pin 2)",
        5.5: "/1A (pin 1)",
        4.5: "GND (pin 8)",
    }
    sheet.box(
        "74HC123", (9.5, 3.8), (15, 11), inputs, {9: "1REXT/CEXT (pin 15)", 7: "1CEXT (pin 14)", 4.5: "1Q (pin 13)"}
    )
    sheet.wire((9.5, 8.1), (8.5, 8.1), (8.5, 10), (9.5, 10))
    sheet.supply((8.5, 10))
    sheet.wire((9.5, 5.5), (8.5, 5.5), (8.5, 4.5), (9.5, 4.5))
    sheet.ground((8.5, 4.5))
    sheet.wire((4, 7), (9.5, 7))
    _pull_down(sheet, 6, 7, 5)
    sheet.ground((6, 5))
    sheet.wire((15, 9), (16.5, 9))
    sheet.wire((15, 7), (16.5, 7))
    sheet.part(elements.Resistor(), (16.5, 9), (16.5, 11))
    sheet.text((17.1, 10), f"{circuit.CUT_OFF_KILOHMS} kΩ", "left")
    sheet.supply((16.5, 11))
    sheet.part(elements.Capacitor(), (16.5, 9), (16.5, 7))
    sheet.text((17.1, 8), f"{circuit.CUT_OFF_MICROFARADS} µF film", "left")
    sheet.ground((16.5, 7))
    sheet.dots((8.5, 10), (8.5, 4.5), (16.5, 9), (16.5, 7))

    sheet.box(
        "74HC08 (AND)",
        (19.5, 0),
        (23.5, 6.5),
        {5.7: "VCC (pin 14)", 4.5: "1A (pin 1)", 2: "1B (pin 2)", 0.8: "GND (pin 7)"},
        {3: "1Y (pin 3)"},
    )
    sheet.wire((15, 4.5), (19.5, 4.5))
    sheet.wire((4, 2), (19.5, 2))
    _pull_down(sheet, 6, 2, 0)
    sheet.ground((6, 0))
    sheet.wire((19.5, 5.7), (18.5, 5.7))
    sheet.supply((18.5, 5.7))
    sheet.wire((19.5, 0.8), (18.5, 0.8))
    sheet.ground((18.5, 0.8))

    sheet.box("Relay", (26.5, 0), (30, 4), {3: "trigger + or IN", 1: "trigger - or GND"})
    sheet.wire((23.5, 3), (26.5, 3))
    _pull_down(sheet, 24.3, 3, 1)
    sheet.wire((24.3, 1), (26.5, 1))
    sheet.dots((24.3, 1))
    sheet.ground((24.3, 1))
    sheet.text((0, -1.6), "Join all 3V3 marks, and all grounds. Put 100 nF from VCC to GND at each chip.", "left")
    sheet.text((0, -2.3), "Ground the unused inputs: 74HC123 pins 9, 10, 11; 74HC08 pins 4, 5, 9, 10, 12, 13.", "left")
    return sheet


def scale() -> Sheet:
    sheet = Sheet()
    rows: dict[float, str] = dict(zip((5, 4, 3, 2, 1), PICO, strict=True))
    bridge: dict[float, str] = {4.5: "E+", 3.5: "E-", 2.5: "A+", 1.5: "A-"}
    wires = ("red, excitation +", "black, excitation -", "green, signal +", "white, signal -")
    sheet.box("Pico", (1.5, 0), (5.5, 6), right={y: PICO[name] for y, name in rows.items()})
    sheet.box("HX711 board", (8, 0), (12, 6), rows, bridge)
    sheet.box("100 g load cell", (14.5, 0), (18.5, 6), dict(zip(bridge, wires, strict=True)))
    sheet.wire((-1, 3), (1.5, 3), width=5)
    sheet.text((0.1, 3.5), "USB")
    for y in rows:
        sheet.wire((5.5, y), (8, y))
    for y in bridge:
        sheet.wire((12, y), (14.5, y))
    sheet.text((0, -0.9), "VCC takes 5 V and VDD 3.3 V. They must not be joined: 5 V on DT can harm the Pico.", "left")
    return sheet


def files() -> dict[Path, str]:
    drawings = (mains_board, battery_board, switches, cut_off, pico_relay, scale)
    return {FOLDER / f"{draw.__name__.replace('_', '-')}.svg": draw().svg() for draw in drawings}


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")

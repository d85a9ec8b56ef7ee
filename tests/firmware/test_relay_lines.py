"""The firmware's relay, spoken to line by line with no table in between, and seen at its pin."""

import contextlib
import os
import secrets
import time
from dataclasses import asdict

import pytest

from buzzboard.pico.framing import command, unframe
from buzzboard.relay.outputs._pico_lines import PicoLines
from buzzboard.relay_process import Grant, Timing
from buzzboard.system.serial_ports import LineSplitter
from tests.rig.pico import CALIBRATED
from tests.rig.pico_relay import PicoPins
from tests.rig.pins import HOME
from tests.rig.tools import until

PRACTICE = {"grant": asdict(Grant(1, open="practice", practice=True)), "left_ms": None}
LONG_RUN = {"ms": 100_000, "ticket": None}


class Host:
    def __init__(self, pico):
        self.pico, self._bytes, self._asks = pico, LineSplitter(), 0
        self.sent, self.messages, self.scale_lines = [], [], []
        os.set_blocking(pico.host_end, False)

    def begin(self):
        self.lines, self.messages = PicoLines(secrets.token_hex(4)), []
        self.write(self.lines.hello(Timing(cap_ms=120_000)))
        until(self.listen)
        self.ask("grant", **PRACTICE)
        self.lease_until(lambda: self.status["pressed"] == ())
        return self

    def write(self, data):
        self.sent.append(data)
        os.write(self.pico.host_end, data)

    def listen(self):
        with contextlib.suppress(BlockingIOError):
            for fields in filter(None, map(unframe, self._bytes.feed(os.read(self.pico.host_end, 65536)))):
                if fields[0] == "BB1":
                    self.scale_lines.append(fields[2:])
                elif message := self.lines.read(fields, time.monotonic()):
                    self.messages.append(message)
        return self.messages

    def line(self, verb, *, late_s=0, **fields):
        self._asks += 1
        return self.lines.write({"do": verb, "ask": self._asks, **fields}, time.monotonic() - late_s)

    def ask(self, verb, **fields):
        self.write(self.line(verb, **fields))
        return until(lambda: [said for said in self.listen() if said.get("answer") == self._asks])[0]["refusal"]

    def lease_until(self, condition, **fields):
        until(lambda: (self.ask("lease", **fields), condition())[1])

    def run(self):
        self.ask("lease")
        assert self.ask("practice", **LONG_RUN) is None

    @property
    def status(self):
        return [said["status"] for said in self.messages if "status" in said][-1]

    @property
    def endings(self):
        return [report["reason"] for said in self.listen() for report in said.get("reports", ()) if report["reason"]]


@pytest.fixture
def pins(pico):
    return PicoPins(pico)


@pytest.fixture
def host(pico):
    return Host(pico).begin()


def test_the_pin_is_off_from_power_up_and_a_switch_alone_starts_nothing(pico, pins):
    host = Host(pico)
    pins.set(HOME, closed=True)
    until(lambda: host.listen() or len(host.scale_lines) > 3)
    assert set(pins.levels()) == {False}


@pytest.mark.parametrize("late_s", [0.3, 3600, -1], ids=["late", "after a sleep", "dated ahead"])
def test_a_line_that_is_not_fresh_starts_nothing_and_extends_no_lease(host, pins, late_s):
    host.ask("lease")
    assert host.ask("practice", late_s=late_s, **LONG_RUN) == "no_lease"
    assert host.ask("press", late_s=late_s, holder="a", ticket=None) == "no_lease"
    assert pins.starts == 0
    host.run()
    host.lease_until(lambda: not pins.on, late_s=late_s)
    assert until(lambda: host.endings) == ["lease_lapsed"]


def test_a_late_stop_still_stops(host):
    host.run()
    host.ask("stop", reason="stop", late_s=3600)
    assert host.endings == ["stop"]


def test_repeated_lines_start_nothing_in_their_session_or_after_it(host, pico, pins):
    host.run()
    earlier = b"".join(host.sent)
    host.ask("stop", reason="stop")
    host.write(earlier)
    assert (host.ask("lease"), pins.starts) == (None, 1)
    host.begin().write(earlier)
    assert (host.begin().ask("lease"), pins.starts) == (None, 1)
    pico.power_off()
    pico.power_on()
    host.write(earlier)
    assert (host.begin().ask("lease"), pins.starts) == (None, 1)


def test_no_damage_to_a_start_leaves_it_a_start(host, pins):
    start = host.line("practice", **LONG_RUN)
    for place in range(len(start) - 2):
        host.begin().ask("lease")
        damaged = bytearray(host.line("practice", **LONG_RUN))
        damaged[min(place, len(damaged) - 3)] ^= 1
        host.write(damaged + host.line("lease"))
        until(lambda: {"off": True} in host.listen())
    assert pins.starts == 0


@pytest.mark.parametrize("verb", ["lost", "unknown"])
def test_a_line_that_is_lost_or_not_understood_ends_the_run(host, pins, verb):
    host.run()
    line = host.line(verb)
    host.write(host.line("lease") if verb == "lost" else line)
    until(lambda: {"off": True} in host.listen())
    assert (host.endings, pins.on) == (["relay_failed"], False)


def test_a_new_session_stops_the_board_and_a_held_switch_does_not_restart_it(host, pins):
    host.lease_until(lambda: len(host.scale_lines) > 1)  # By then the switches have rested.
    pins.set(HOME, closed=True)
    host.lease_until(lambda: pins.on)
    host.lines, host.messages = PicoLines("another"), []
    host.write(host.lines.hello(Timing()))
    until(host.listen)
    host.ask("grant", **PRACTICE)
    heard = len(host.scale_lines)
    host.lease_until(lambda: len(host.scale_lines) > heard + 3)
    assert (host.status["pressed"], pins.starts, pins.on) == (("home",), 1, False)


@pytest.mark.parametrize("run_first", [True, False], ids=["asked in a run", "overtaken by a run"])
def test_a_calibration_is_never_saved_during_a_run(host, pico, pins, run_first):
    pico.set(grams=1)
    for act in [host.run, lambda: host.write(command("ZERO"))][:: 1 if run_first else -1]:
        act()
    host.lease_until(lambda: ["N", "ZERO", "running"] in host.scale_lines)
    heard = len(host.scale_lines)
    host.lease_until(lambda: len(host.scale_lines) > heard + 20)  # More than a zero needs.
    assert (pins.on, (pico.folder / "calibration.txt").read_bytes()) == (True, CALIBRATED)


def test_the_watchdog_is_short_for_a_run_and_long_again_for_a_write_to_flash(host, pico):
    host.run()
    assert (len(pico.times("watchdog-3000")), len(pico.times("watchdog-250"))) == (1, 1)
    host.ask("stop", reason="stop")
    assert (len(pico.times("watchdog-3000")), len(pico.times("watchdog-250"))) == (2, 1)


@pytest.mark.parametrize("fault", ["ctrl-c", "bug"])
def test_the_firmware_drives_the_pin_off_as_it_ends(host, pico, pins, fault):
    host.run()
    pico.set(fault=fault)
    pins.wait(on=False)
    until(lambda: pico.times("timer") if fault == "ctrl-c" else pico.process.poll() == 0)
    assert pico.resets == 0


def test_a_write_to_a_host_that_sleeps_does_not_hold_up_the_end_of_a_run(host, pico, pins):
    host.lease_until(lambda: host.scale_lines)  # From then on there is always something to write.
    host.run()
    pico.set(usb_full_after_ms=260)
    until(lambda: pico.times("usb-blocked"))
    log = [row.split()[1] for row in (pico.folder / "world.log").read_text().splitlines()]
    assert (log[log.index("usb-blocked") - 1], pins.on) == ("watchdog-3000", False)

"""The firmware's board, under MicroPython, and the relay process's are given the same inputs, and must agree."""

import json
import random
import subprocess

import pytest

from buzzboard.relay.outputs._pico_lines import PicoLines
from buzzboard.relay_process import REFUSALS, WIRED, Grant, StopReason, Timing
from buzzboard.relay_process._machine import Machine
from tests.rig.tools import ROOT, program

SEEDS, STEPS = range(12), 4000
WAITS_US = (3_000, 8_000, 60_000, 150_000, 700_000)
VERBS = {"read": 50, "lease": 22, "grant": 3, "stop": 1, "start": 3, "practice": 2, "press": 4, "hold": 3, "release": 2}


class Twins:
    """Plays the relay process's machine, and notes each input and outcome in the firmware's terms."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        timing = Timing(chance.choice((300, 900, 30_000)), toggle=seed % 2 == 1, lag_ms=chance.choice((0, 7, -7)))
        self.machine, self.lines = Machine(timing), PicoLines("")
        self.inputs, self.outcomes = [], []
        self.now_us = self.closed = self.grants = 0
        self.note(0, ["reset", timing.cap_ms * 1000, timing.toggle, timing.lag_ms * 1000], None)
        for _ in range(STEPS):
            us = chance.randrange(1, chance.choices(WAITS_US, (20, 50, 30, 6, 1))[0])
            self.now_us += us
            self.machine.advance(self.now)
            self.note(us, *self.act(chance.choices(list(VERBS), VERBS.values())[0]))

    @property
    def now(self):
        return self.now_us / 1e6

    def act(self, verb):
        chance, machine, now = self.chance, self.machine, self.now
        holder = chance.choice("ab")
        ticket = chance.choice((None, machine.status().ticket, machine.status().ticket, machine.status().ticket - 1))
        match verb:
            case "read":
                self.closed ^= chance.choices((0, 2, 4, 8, 1), (60, 8, 6, 4, 12 if self.closed & 1 else 1))[0]
                levels = {control: bool(self.closed >> bit & 1) for bit, control in enumerate(WIRED)}
                return [verb, self.closed], machine.read(levels, now)
            case "lease":
                age_us = chance.randrange(-1000, chance.choice((5000, 5000, 250_000)))
                return [verb, age_us], machine.lease(now - age_us / 1e6, now)
            case "grant":
                grant, left_ms = self.grant(), chance.choice((None, None, 150, 9000))
                return [verb, *self.lines._grant(grant, left_ms)], machine.grant(grant, now, left_ms)
            case "stop":
                return [verb, "stop"], machine.stop(StopReason.STOP, now)
            case "start":
                return [verb, ticket], machine.start(now, ticket)
            case "practice":
                ms = chance.choice((3, 200, 2000))
                return [verb, ms * 1000, ticket], machine.practice(ms, now, ticket)
            case "press":
                return [verb, holder, ticket], machine.press(holder, now, ticket)
        return [verb, holder], getattr(machine, verb)(holder, now)

    def grant(self):
        chance, self.grants = self.chance, self.grants + 1
        timed = chance.choice((None, "pass", "kickoff"))
        return Grant(
            self.grants,
            timed,
            timed_ms=chance.choice((200, 1500)) if timed else 0,
            pausable=chance.random() < 0.7,
            timed_by_switch=bool(timed) and chance.random() < 0.4,
            open=chance.choice((None, "open", "open")),
            switches=chance.choice((("home", "away"), ("home",), ("away",))),
            practice=chance.random() < 0.5,
            locked=chance.random() < 0.1,
        )

    def note(self, us, given, refusal):
        machine, status = self.machine, self.machine.status()
        pressed = sum(1 << WIRED.index(control) for control in status.pressed)
        numbers = [status.grant, status.ticket, round(status.timed_left_ms * 1000), pressed]
        self.inputs.append([us, *given])
        self.outcomes.append(
            [machine.on, refusal or "", machine.refused or "", numbers, list(map(said, machine.reports))]
        )
        machine.reports, machine.refused = [], None


def said(report):
    if report.reason:
        return f"off,{report.reason},{round(report.elapsed_ms * 1000)}"
    sort = report.run if report.run in ("open", "practice") else "timed"
    return f"on,{report.grant},{sort},{report.by},{round(report.limit_ms * 1000)}"


@pytest.fixture(scope="module")
def played():
    return [Twins(seed) for seed in SEEDS]


@pytest.mark.parametrize("seed", SEEDS)
def test_both_boards_do_the_same_to_the_microsecond(played, seed):
    twins = played[seed]
    printed = subprocess.run(
        [program("micropython"), ROOT / "tests/firmware/pico/follow.py"],
        input="".join(json.dumps(given) + "\n" for given in twins.inputs),
        env={"MICROPYPATH": str(ROOT / "firmware")},
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    for step, (given, ours, theirs) in enumerate(zip(twins.inputs, twins.outcomes, printed.splitlines(), strict=True)):
        assert json.loads(theirs) == ours, f"step {step}: {given}"


def test_those_inputs_bring_about_every_refusal_and_every_ending(played):
    outcomes = [outcome for twins in played for outcome in twins.outcomes]
    assert {why for outcome in outcomes for why in outcome[1:3]} == {"", *REFUSALS}
    endings = {report.split(",")[1] for outcome in outcomes for report in outcome[4] if report.startswith("off")}
    assert endings == set(StopReason) - {StopReason.SHUTDOWN, StopReason.RELAY_FAILED}

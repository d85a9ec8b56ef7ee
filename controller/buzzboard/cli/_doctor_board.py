"""The doctor's checks of the relay, the switches and run timing, through a real relay process."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from pathlib import Path

from buzzboard.board import Mode, PinFault
from buzzboard.cli._finding import Finding, Level
from buzzboard.common import BuzzboardError
from buzzboard.settings import Settings
from buzzboard.sport import BoardPlan, Event
from buzzboard.table import NO_GAME_PLAN, Board, BoardStopped, Relay

TRIAL_RUNS = 10
TRIAL_S = 0.1
TOLERANCE_MS = 5
PULSE_S = 0.5
PRESS_WITHIN_S = 15


class _Trial:
    """A board that has no grant but while `run` is timing it, so that no switch can start it."""

    def __init__(self, settings: Settings, mode: Mode) -> None:
        self._stops: asyncio.Queue[BoardStopped] = asyncio.Queue()
        relay = Relay(settings.board.wiring(mode), settings.board.timing())
        self.board = Board(settings.board, relay, self._changed, lambda _: None)

    def _changed(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, BoardStopped):
                self._stops.put_nowait(event)

    @contextlib.asynccontextmanager
    async def opened(self) -> AsyncIterator["_Trial"]:
        await self.board.relay.open()
        try:
            yield self
        finally:
            await self.board.relay.close()

    async def run(self, seconds: float) -> float:
        self.board.follow(NO_GAME_PLAN, afresh=True)
        try:
            await self.board.act({"action": "run", "seconds": seconds})
            return (await self._stops.get()).elapsed_ms
        finally:
            self.board.follow(BoardPlan(), afresh=True)

    async def sees(self, name: str, *, pressed: bool) -> bool:
        deadline = time.monotonic() + PRESS_WITHIN_S
        while (name in self.board.relay.status.pressed) != pressed:
            if time.monotonic() > deadline:
                return False
            await asyncio.sleep(0.01)
        return True


async def check_timing(settings: Settings) -> AsyncIterator[Finding]:
    """Times runs with no pins at all."""
    async with _Trial(settings, Mode.MANUAL).opened() as trial:
        worst = max([abs(await trial.run(TRIAL_S) - TRIAL_S * 1000) for _ in range(TRIAL_RUNS)])
        realtime = trial.board.relay.realtime
    text = f"the worst of {TRIAL_RUNS} timed runs was {worst:.1f} ms out"
    if worst > TOLERANCE_MS:
        yield Finding("timing", Level.WARN, text, "Close other programs, and check the Pi's power supply and cooling.")
    else:
        yield Finding("timing", Level.OK, text)
    if not realtime:
        mend = "The Pi's service is given it. Elsewhere, allow it with 'ulimit -r 50'."
        yield Finding("priority", Level.WARN, "this command has no real-time priority, so load can lengthen runs", mend)


async def check_pins(settings: Settings, *, switches: bool, pulse: bool) -> AsyncIterator[Finding]:
    for warning in settings.board.warnings():
        yield Finding("pins", Level.WARN, warning, "See [board] in the config file.")
    if settings.mode is Mode.MANUAL:
        yield Finding("pins", Level.OK, "manual mode uses none")
        return
    async with contextlib.AsyncExitStack() as stack:
        try:
            trial = await stack.enter_async_context(_Trial(settings, settings.mode).opened())
        except PinFault as fault:
            yield Finding("pins", Level.FAIL, fault.cause, fault.advice)
            return
        yield Finding("pins", Level.OK, f"opened with {trial.board.relay.pins}; the relay is off")
        if kept_driven(Path("/sys/module")):
            mend = "Add dtparam=strict_gpiod to /boot/firmware/config.txt, and reboot."
            yield Finding("strict_gpiod", Level.WARN, "a pin stays driven after its process dies", mend)
        async for finding in _check_switches(settings, trial, ask=switches):
            yield finding
        if pulse:
            yield await _pulse(trial)


def kept_driven(modules: Path) -> bool:
    """`strict_gpiod` turns the header's driver to N. A 64-bit kernel also has another model's, which stays at Y."""
    values = {path.read_text().strip() for path in modules.glob("pinctrl_*/parameters/persist_gpio_outputs")}
    return values == {"Y"}


async def _check_switches(settings: Settings, trial: _Trial, *, ask: bool) -> AsyncIterator[Finding]:
    for name, pin in settings.board.wiring(settings.mode).inputs.items():
        part, mend = f"{name} switch", f"It must join GPIO {pin} to ground, and only while it is pressed."
        if name in trial.board.relay.status.pressed:
            yield Finding(part, Level.FAIL, "it is closed at rest", mend)
        elif not ask:
            yield Finding(part, Level.OK, "open at rest; --switches tests a press")
        else:
            print(f"Press and release the {part}.", flush=True)
            works = await trial.sees(name, pressed=True) and await trial.sees(name, pressed=False)
            yield Finding(part, Level.OK, "it works") if works else Finding(part, Level.FAIL, "no press came", mend)


async def _pulse(trial: _Trial) -> Finding:
    try:
        elapsed_ms = await trial.run(PULSE_S)
    except BuzzboardError as error:
        return Finding("relay", Level.FAIL, error.message, "Mend that, and try again.")
    mend = "If the board stayed still, check the relay's wires and power. If it runs at rest, check active_high."
    return Finding("relay", Level.OK, f"its pin was on for {elapsed_ms:.0f} ms", mend)

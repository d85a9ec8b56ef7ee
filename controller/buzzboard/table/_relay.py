"""The table's end of the pipe: starts the relay process, renews its lease, and replaces it if it dies or hangs.

A pin keeps its level when its process dies, so the table never assumes that the board is off. It knows only what a
relay process has said:

    ready         a process is answering, and its `status` is the truth
    not ready     the last process drove the pin off, said so, and went
    unconfirmed   the last process went without a word, and the board may be running

The only way out of `unconfirmed` is a new process, whose first act is "off". The table keeps starting one until that
succeeds, even while it is itself closing.
"""

import asyncio
import contextlib
import logging
import time
from typing import Any, Protocol

from buzzboard.board import Mode, PinFault, RelayStatus, RunReport, StopReason, Timing, Wiring
from buzzboard.common import Unavailable
from buzzboard.table._relay_child import Child

log = logging.getLogger(__name__)

RENEW_S = 0.1
MISSED_LEASES = 6
"""Unanswered leases that mark the process as hung. Counted, not timed: the table may be the one that froze."""
START_TIMEOUT_S = 30
RESTART_PATIENCE = 4
"""A replacement counts as hung once it has taken this many times as long as the first process did, and 2 s."""
RETRY_S = 0.5
STOP_TIMEOUT_S = 2
CLOSE_TIMEOUT_S = 8
MAY_BE_RUNNING = "THE BOARD MAY BE RUNNING: switch it off at its own switch or plug."
NO_ANSWER = "The relay process does not answer."
OUT_OF_REACH = "The relay is out of reach. Buzzboard keeps trying. If this lasts, restart the table."


class Listener(Protocol):
    def relay_ready(self) -> None: ...
    def relay_lost(self) -> None:
        """Also called after each replacement that fails."""

    def relay_changed(self, reports: list[RunReport], press_refused: str | None) -> None: ...


class Relay:
    def __init__(self, wiring: Wiring, timing: Timing) -> None:
        self._wiring = wiring
        self._timing = timing
        self._child: Child | None = None
        self._asked: dict[int, asyncio.Future[str | None]] = {}
        self._asks = self._missed = 0
        self._closing = False
        self._said_off = True
        """No process can have driven the pin since one said that it was off."""
        self.mode = wiring.mode
        self.listener: Listener | None = None
        self.keeping: asyncio.Task[None]
        """Keeps a relay process alive, from `open` until `close`."""
        self.status = RelayStatus()
        self.ready = self.realtime = False
        self.pins = ""
        self.fault: str | None = None

    @property
    def unconfirmed(self) -> bool:
        return not self.ready and not self._off

    @property
    def _off(self) -> bool:
        return self._said_off or self.mode is Mode.MANUAL

    @property
    def trouble(self) -> str | None:
        return f"{MAY_BE_RUNNING} {self.fault}" if self.unconfirmed else self.fault

    @property
    def plain_trouble(self) -> str:
        """For a page, whatever the fault."""
        return f"{MAY_BE_RUNNING} {OUT_OF_REACH}" if self.unconfirmed else OUT_OF_REACH

    async def open(self) -> None:
        """Start the process, whose first act is to drive the relay off. Raises `PinFault`."""
        began = time.monotonic()
        await self._start(START_TIMEOUT_S)
        self.keeping = asyncio.create_task(self._keep(max(2, RESTART_PATIENCE * (time.monotonic() - began))))

    async def close(self) -> None:
        """Returns once the pin is known to be off, and raises if that cannot be brought about."""
        self._closing = True
        if self._child:
            self._child.hang_up()
        await asyncio.wait([self.keeping], timeout=CLOSE_TIMEOUT_S)
        self.keeping.cancel()
        await asyncio.wait([self.keeping])
        if not self._off:
            raise self._unconfirmed()

    async def stop(self) -> None:
        """Returns once the board is known to have stopped, and raises if that is not known soon."""
        deadline = time.monotonic() + STOP_TIMEOUT_S
        while self.ready or self.unconfirmed:
            with contextlib.suppress(Unavailable):
                await self.ask("stop", reason=StopReason.STOP)
                return
            if time.monotonic() > deadline:
                raise self._unconfirmed()
            await asyncio.sleep(0.01)

    def _unconfirmed(self) -> Unavailable:
        message = f"{MAY_BE_RUNNING} {self.fault or NO_ANSWER}"
        return Unavailable("relay_down", message, plain=f"{MAY_BE_RUNNING} {OUT_OF_REACH}")

    def send(self, action: str, **fields: Any) -> None:
        if self.ready and self._child:
            self._child.send({"do": action, **fields})

    async def ask(self, action: str, **fields: Any) -> str | None:
        """Send a request and wait for the key of its refusal, or None."""
        self._asks += 1
        number = self._asks
        answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._asked[number] = answer
        try:
            if self.ready:
                self.send(action, ask=number, **fields)
                await asyncio.wait([answer], timeout=RENEW_S * (MISSED_LEASES + 2))
        finally:
            del self._asked[number]
        if not answer.done() or answer.cancelled():
            raise Unavailable("relay_down", self.trouble or NO_ANSWER, plain=self.plain_trouble)
        return answer.result()

    async def _start(self, patience_s: float) -> None:
        self._child = child = await Child.start(self._wiring, self._timing)
        try:
            hello = await child.greeting(patience_s)
            self._said_off |= hello.get("off", False)
            if "failed" in hello:
                raise PinFault(*hello["failed"])
        except BaseException:
            await child.kill()
            raise
        self.realtime, self.pins = hello["ready"]["realtime"], hello["ready"]["pins"]
        if self._closing:  # It gets no lease, so the pin stays off.
            child.hang_up()
            return
        self.status = RelayStatus(**hello["status"]) if "status" in hello else RelayStatus()
        self.ready, self.fault, self._said_off = True, None, False
        self.send("lease", sent=time.monotonic())
        if self.listener:
            self.listener.relay_ready()

    async def _keep(self, patience_s: float) -> None:
        while child := self._child:
            try:
                await self._converse(child)
                self._lost("The relay process stopped, and is being replaced.")
            finally:
                await child.kill()
            self._child = None
            await self._replace(patience_s)

    async def _replace(self, patience_s: float) -> None:
        while not (self._closing and self._off):
            try:
                await self._start(patience_s)
                return
            except PinFault as fault:
                self._child, patience_s = None, min(2 * patience_s, START_TIMEOUT_S)
                self._lost(f"The relay's pins cannot be opened: {fault}")
            await asyncio.sleep(RETRY_S)

    def _lost(self, fault: str) -> None:
        self.ready, self.fault = False, fault
        for answer in self._asked.values():
            answer.cancel()
        if self.unconfirmed or not self._closing:
            log.error("%s", self.trouble)
        if self.listener:
            self.listener.relay_lost()

    async def _converse(self, child: Child) -> None:
        """Returns when the process has ended or hung, or cannot be understood."""
        tasks = [asyncio.create_task(self._listen(child)), asyncio.create_task(self._renew())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        if error := done.pop().exception():
            log.error("The relay process was not understood.", exc_info=error)

    async def _renew(self) -> None:
        self._missed = 0
        while self._missed < MISSED_LEASES:
            await asyncio.sleep(RENEW_S)
            self._missed += 1
            self.send("lease", sent=time.monotonic())

    async def _listen(self, child: Child) -> None:
        while message := await child.receive():
            self._missed = 0
            self._said_off |= message.get("off", False)
            if "status" in message:
                self.status = RelayStatus(**message["status"])
            if self.listener and ("status" in message or "press_refused" in message):
                reports = [RunReport(**report) for report in message.get("reports", ())]
                self.listener.relay_changed(reports, message.get("press_refused"))
            if (answer := self._asked.get(message.get("answer", 0))) and not answer.done():
                answer.set_result(message["refusal"])

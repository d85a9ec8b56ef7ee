"""The table's end of the pipe: starts the relay process, renews its lease, and replaces it if it dies or hangs."""

import asyncio
import contextlib
import json
import logging
import sys
import time
from asyncio.subprocess import PIPE, Process
from dataclasses import asdict
from pathlib import Path
from typing import Any, Protocol

from buzzboard.board._terms import Report, Status, Timing, Wiring
from buzzboard.common._errors import Unavailable

log = logging.getLogger(__name__)

RENEW_S = 0.1
MISSED_LEASES = 6
"""Unanswered leases that mark the process as hung. Counted, not timed: the table may be the one that froze."""
START_TIMEOUT_S = 20
RETRY_S = 1.0


class Listener(Protocol):
    def relay_ready(self) -> None: ...
    def relay_lost(self) -> None: ...
    def relay_changed(self, reports: list[Report], press_refused: str | None) -> None: ...


class Relay:
    def __init__(self, wiring: Wiring, timing: Timing, folder: Path, listener: Listener) -> None:
        self._settings = json.dumps({"wiring": asdict(wiring), "timing": asdict(timing), "folder": str(folder)})
        self._listener = listener
        self._process: Process | None = None
        self._asked: dict[int, asyncio.Future[str | None]] = {}
        self._asks = self._missed = 0
        self._closing = False
        self.status = Status()
        self.ready = self.realtime = False
        self.pins = ""
        self.fault: str | None = None

    async def open(self) -> None:
        """Start the process, whose first act is to drive the relay off."""
        # Its own session keeps Ctrl-Z from freezing it together with the table.
        self._process = process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "buzzboard.board._process", self._settings),
            stdin=PIPE,
            stdout=PIPE,
            start_new_session=True,
        )
        assert process.stdout
        line = b""
        with contextlib.suppress(TimeoutError):
            line = await asyncio.wait_for(process.stdout.readline(), START_TIMEOUT_S)
        hello = json.loads(line or "{}")
        if "ready" not in hello:
            await self._kill()
            raise Unavailable("no_gpio", hello.get("failed", "the relay process did not start"))
        self.realtime, self.pins = hello["ready"]["realtime"], hello["ready"]["pins"]
        self.status = Status(**hello.get("status", asdict(Status())))
        self.ready, self.fault, self._missed = True, None, 0
        self.send("lease", sent=time.monotonic())
        self._listener.relay_ready()

    async def run(self) -> None:
        """Keep a relay process alive until `close`."""
        while True:
            renewing = asyncio.create_task(self._renew())
            try:
                await self._listen()
            finally:
                renewing.cancel()
            await self._kill()
            self.ready, self.fault = False, "The relay process stopped, and is being replaced."
            for answer in self._asked.values():
                answer.cancel()
            self._listener.relay_lost()
            if self._closing:
                return
            log.error("%s", self.fault)
            await self._reopen()

    async def _reopen(self) -> None:
        while not self._closing:
            try:
                await self.open()
                return
            except (Unavailable, OSError) as error:
                self.fault = f"The relay process cannot start: {error}"
                log.error("%s", self.fault)
                await asyncio.sleep(RETRY_S)

    def close(self) -> None:
        """Closing the pipe stops the board, and ends the process and `run`."""
        self._closing = True
        if self._process and self._process.stdin:
            self._process.stdin.close()

    async def wait_closed(self) -> None:
        if self._process:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), 1)
        await self._kill()

    def send(self, action: str, **fields: Any) -> None:
        if self.ready and self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(json.dumps({"do": action, **fields}).encode() + b"\n")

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
            raise Unavailable("relay_down", self.fault or "The relay process does not answer.")
        return answer.result()

    async def _renew(self) -> None:
        while self._missed < MISSED_LEASES:
            await asyncio.sleep(RENEW_S)
            self._missed += 1
            self.send("lease", sent=time.monotonic())
        await self._kill()

    async def _listen(self) -> None:
        assert self._process
        assert self._process.stdout
        while (line := await self._process.stdout.readline()).endswith(b"\n"):
            message = json.loads(line)
            self._missed = 0
            if "status" in message:
                self.status = Status(**message["status"])
            if "status" in message or "press_refused" in message:
                reports = [Report(**report) for report in message.get("reports", ())]
                self._listener.relay_changed(reports, message.get("press_refused"))
            if (answer := self._asked.get(message.get("answer", 0))) and not answer.done():
                answer.set_result(message["refusal"])

    async def _kill(self) -> None:
        if self._process:
            if self._process.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    self._process.kill()
            await self._process.wait()

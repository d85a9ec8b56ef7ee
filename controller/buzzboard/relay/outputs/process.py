"""The relay process as the output, for a Pi's own pins, simulated ones or none. It uses lines of JSON on a pipe."""

import asyncio
import contextlib
import json
import logging
import sys
from asyncio.subprocess import PIPE, Process
from dataclasses import asdict
from typing import Any, Self

from buzzboard.relay.outputs.protocol import Connection, FaultText
from buzzboard.relay_process import PROCESS, PinFault, Timing, Wiring

log = logging.getLogger(__name__)
REAP_S = 1
UNREACHABLE = "The relay is out of reach. Buzzboard keeps trying. If this lasts, restart the table."


class RelayProcess:
    def __init__(self, process: Process) -> None:
        assert process.stdin and process.stdout and process.stderr  # noqa: PT018
        self._process, self._stdin, self._stdout = process, process.stdin, process.stdout
        self._last_error = "it gave no reason"
        self._logging = asyncio.create_task(self._log(process.stderr))

    @classmethod
    async def start(cls, wiring: Wiring, timing: Timing) -> Self:
        settings = json.dumps({"wiring": asdict(wiring), "timing": asdict(timing)})
        try:
            # A separate session, so that Ctrl-Z does not freeze the relay process along with the table.
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", PROCESS, settings),
                stdin=PIPE,
                stdout=PIPE,
                stderr=PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise PinFault(f"the relay process cannot be started: {error.strerror}") from None
        return cls(process)

    async def read_hello(self, timeout_s: float) -> dict[str, Any]:
        try:
            async with asyncio.timeout(timeout_s):
                if hello := await self.receive():
                    return hello
                await self._logging
        except TimeoutError:
            raise PinFault(f"the relay process did not start within {timeout_s:.0f} s") from None
        raise PinFault(f"the relay process ended as it started: {self._last_error}")

    def send(self, message: dict[str, Any]) -> None:
        if not self._stdin.is_closing():
            self._stdin.write(json.dumps(message).encode() + b"\n")

    async def receive(self) -> dict[str, Any] | None:
        line = await self._stdout.readline()
        message: dict[str, Any] | None = json.loads(line) if line.endswith(b"\n") else None
        return message

    def disconnect(self) -> None:
        self._stdin.close()

    async def kill(self) -> None:
        """Kill the process and wait, so that its pins are free. Gives up on one that is stuck in the kernel."""
        with contextlib.suppress(ProcessLookupError):
            self._process.kill()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(REAP_S):
                await self._process.wait()

    async def _log(self, stderr: asyncio.StreamReader) -> None:
        """Send the process's stderr through our log, which limits repeats and never blocks."""
        while text := (await stderr.read(4096)).decode(errors="replace"):
            for line in filter(str.strip, text.splitlines()):
                self._last_error = line.strip()
                log.warning("Relay process: %s", line)


class ProcessOutput:
    stops_within_s = None
    silent = FaultText("The relay process does not answer.", UNREACHABLE)
    lost = FaultText("The relay process stopped, and is being replaced.", UNREACHABLE)

    def __init__(self, wiring: Wiring, timing: Timing) -> None:
        self._wiring = wiring
        self._timing = timing

    def explain(self, fault: PinFault) -> FaultText:
        return FaultText(f"The relay's pins cannot be opened: {fault}", UNREACHABLE)

    async def connect(self) -> Connection:
        return await RelayProcess.start(self._wiring, self._timing)

    async def close(self) -> None:
        """Nothing stays open between one process and the next."""

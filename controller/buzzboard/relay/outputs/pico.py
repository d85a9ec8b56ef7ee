"""A Pico on USB as the relay's output: one port, kept open, and a new session on it after every break."""

import asyncio
import contextlib
import errno
import secrets
import time
from collections.abc import Callable
from typing import Any

from buzzboard.pico.framing import RELAY_VERSION
from buzzboard.pico.port import PicoPort
from buzzboard.relay.outputs._pico_lines import LineLost, PicoLines
from buzzboard.relay.outputs.protocol import Connection, FaultText
from buzzboard.relay_process import PinFault, Timing
from buzzboard.system.serial_ports import explain_port_error, serial_errno

STOPS_WITHIN_S = 1.0
"""The firmware's lease of 0.45 s, and then its watchdog's 0.25 s, with time to spare."""
OPEN_S = 1.0
"""Long enough for the scale to release a port that turns out to be the Pico's."""
HELLO_S = 1.5
FLASH_IT = "Choose Install the firmware in Settings."
CHECK_IT = "Check its USB cable, or choose another relay in Settings."
GONE = f"The Pico is not there. {CHECK_IT}"

ReceivedLine = tuple[list[str], float]
"""A line's fields, and when it came."""


class PicoFault(PinFault):
    def __init__(self, cause: str, advice: str = "", *, plain: str | None = None) -> None:
        super().__init__(cause, advice)
        self.plain = plain or str(self)


class PicoOutput:
    stops_within_s = STOPS_WITHIN_S
    silent = FaultText("The Pico does not answer.", f"The Pico does not answer. {CHECK_IT}")
    lost = FaultText("The link to the Pico broke, and is being made again.", silent.plain)

    def __init__(self, url: str, timing: Timing, first_line_s: float) -> None:
        self._timing = timing
        self._first_line_s = first_line_s
        self._session: Session | None = None
        self.port = PicoPort(url)

    def explain(self, fault: PinFault) -> FaultText:
        return FaultText(str(fault), fault.plain if isinstance(fault, PicoFault) else self.silent.plain)

    async def connect(self) -> Connection:
        port, loop, began = self.port, asyncio.get_running_loop(), time.monotonic()

        def on_line(received: ReceivedLine | None) -> None:
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._receive, received)

        port.open(on_line)
        while not port.has_our_firmware:
            waited_s = time.monotonic() - began
            if (error := port.error) and waited_s > OPEN_S:
                status = explain_port_error(port.url, error, "Pico")
                raise PicoFault(str(status.fault), plain=GONE if serial_errno(error) == errno.ENOENT else status.plain)
            if waited_s > self._first_line_s:
                advice = f"Is that the Pico's port? A new Pico needs the firmware first. {FLASH_IT}"
                raise PicoFault(f"Nothing on {port.url} speaks as Buzzboard's firmware does", advice)
            await asyncio.sleep(0.02)
        if port.is_only_a_scale:
            raise _only_a_scale()
        self._session = Session(port.send, self._timing, f"the Pico on {port.url}")
        return self._session

    async def close(self) -> None:
        await asyncio.to_thread(self.port.close)

    def _receive(self, received: ReceivedLine | None) -> None:
        if self._session:
            self._session.received.put_nowait(received)


def _only_a_scale() -> PicoFault:
    return PicoFault("The Pico's firmware is only a scale, and needs the newer one", FLASH_IT)


class Session:
    def __init__(self, send: Callable[[bytes], None], timing: Timing, description: str) -> None:
        self._send = send
        self._description = description
        self._lines = PicoLines(secrets.token_hex(4))
        self.received: asyncio.Queue[ReceivedLine | None] = asyncio.Queue()
        """Lines from the Pico. None means that the port has failed."""
        send(self._lines.hello(timing))

    async def read_hello(self, timeout_s: float) -> dict[str, Any]:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(min(timeout_s, HELLO_S)):
                if (hello := await self.receive()) and "status" in hello:
                    return hello | {"off": True, "ready": {"realtime": True, "pins": self._description}}
        raise PicoFault("The Pico does not answer", CHECK_IT)

    def send(self, message: dict[str, Any]) -> None:
        self._send(self._lines.write(message, time.monotonic()))

    async def receive(self) -> dict[str, Any] | None:
        with contextlib.suppress(LineLost):
            while not self._lines.ended and (received := await self.received.get()):
                if received[0][0] != RELAY_VERSION:
                    raise _only_a_scale()
                if message := self._lines.read(*received):
                    return message
        return None

    def disconnect(self) -> None:
        self.send({"do": "bye"})

    async def kill(self) -> None:
        """A Pico cannot be killed from here. It may still receive "stop", and if not, its lease lapses."""
        if not self._lines.ended:
            self.send({"do": "stop", "reason": "relay_failed"})

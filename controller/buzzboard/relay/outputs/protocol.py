"""What the supervisor asks of any output. A new output implements `Output` and `Connection`."""

from dataclasses import dataclass
from typing import Any, Protocol

from buzzboard.relay_process import PinFault


@dataclass(frozen=True, slots=True)
class FaultText:
    exact: str
    plain: str
    """For a page."""


class Connection(Protocol):
    """One unbroken exchange, in the relay process's messages. It begins with the pin off, and no grant."""

    async def read_hello(self, timeout_s: float) -> dict[str, Any]:
        """The first message. Raises `PinFault`."""

    def send(self, message: dict[str, Any]) -> None: ...

    async def receive(self) -> dict[str, Any] | None:
        """None once it has ended."""

    def disconnect(self) -> None:
        """A far end that is well drives the pin off, says so, and ends."""

    async def kill(self) -> None: ...


class Output(Protocol):
    @property
    def stops_within_s(self) -> float | None:
        """How soon its pin is off by itself once it is lost, whatever has gone wrong. None if it may never be."""

    @property
    def silent(self) -> FaultText: ...

    @property
    def lost(self) -> FaultText: ...

    def explain(self, fault: PinFault) -> FaultText: ...

    async def connect(self) -> Connection:
        """Raises `PinFault`."""

    async def close(self) -> None: ...

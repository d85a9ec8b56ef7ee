"""What the supervisor asks of any output. A new output implements `Output` and `Conversation`."""

from dataclasses import dataclass
from typing import Any, Protocol

from buzzboard.relay_process import PinFault


@dataclass(frozen=True, slots=True)
class Trouble:
    exact: str
    plain: str
    """For a page."""


class Conversation(Protocol):
    """One unbroken exchange, in the relay process's messages. It begins with the pin off, and no grant."""

    async def greeting(self, patience_s: float) -> dict[str, Any]:
        """The first message. Raises `PinFault`."""

    def send(self, message: dict[str, Any]) -> None: ...

    async def receive(self) -> dict[str, Any] | None:
        """None once it has ended."""

    def hang_up(self) -> None:
        """A far end that is well drives the pin off, says so, and ends."""

    async def kill(self) -> None: ...


class Output(Protocol):
    @property
    def stops_within_s(self) -> float | None:
        """How soon its pin is off by itself once it is lost, whatever has gone wrong. None if it may never be."""

    @property
    def silent(self) -> Trouble: ...

    @property
    def lost(self) -> Trouble: ...

    def explain(self, fault: PinFault) -> Trouble: ...

    async def begin(self) -> Conversation:
        """Raises `PinFault`."""

    async def close(self) -> None: ...

"""What the table asks of whatever drives the relay, and the relay process as one such output."""

from dataclasses import dataclass
from typing import Any, Protocol

from buzzboard.board import PinFault, Timing, Wiring
from buzzboard.table._relay_child import Child


@dataclass(frozen=True, slots=True)
class Trouble:
    exact: str
    plain: str
    """For a page."""


class Conversation(Protocol):
    """One unbroken exchange, in the messages of `board/_process.py`. It begins with the pin off, and no grant."""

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


OUT_OF_REACH = "The relay is out of reach. Buzzboard keeps trying. If this lasts, restart the table."


class ProcessOutput:
    stops_within_s = None
    silent = Trouble("The relay process does not answer.", OUT_OF_REACH)
    lost = Trouble("The relay process stopped, and is being replaced.", OUT_OF_REACH)

    def __init__(self, wiring: Wiring, timing: Timing) -> None:
        self._wiring = wiring
        self._timing = timing

    def explain(self, fault: PinFault) -> Trouble:
        return Trouble(f"The relay's pins cannot be opened: {fault}", OUT_OF_REACH)

    async def begin(self) -> Conversation:
        return await Child.start(self._wiring, self._timing)

    async def close(self) -> None:
        """It holds nothing between one process and the next."""

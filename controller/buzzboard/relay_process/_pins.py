"""The pins, through gpiozero. In manual mode there are none, and the same calls do nothing."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from buzzboard.relay_process._factory import open_factory
from buzzboard.relay_process._messages import Control, Mode, PinFault, Wiring


class Pins:
    """Raises `PinFault`. Once a process has made one of these, it must end by `leave`."""

    def __init__(self, wiring: Wiring) -> None:
        """Drives the relay off, and touches no other pin, so that nothing else can stand in the way."""
        self._wiring = wiring
        self._factory: Any = None
        self._relay: Any = None
        self._heartbeat: Any = None
        self._inputs: dict[Control, Any] = {}
        self._on_edge: Callable[[], None] = lambda: None
        self._on = False
        if wiring.mode in (Mode.GPIO, Mode.SIMULATED):
            with _explained("the pin library"):
                self._factory = open_factory(wiring)
            self._relay = self._output(wiring.relay, active_high=wiring.active_high)

    @property
    def description(self) -> str:
        chip = getattr(self._factory, "chip", None)
        return type(self._factory).__name__ + ("" if chip is None else f" on gpiochip{chip}")

    def claim_heartbeat(self) -> None:
        if self._factory and self._wiring.heartbeat is not None:
            self._heartbeat = self._output(self._wiring.heartbeat, active_high=True)

    def claim_switches(self, on_edge: Callable[[], None]) -> None:
        self._on_edge = on_edge
        for control, number in self._wiring.inputs.items() if self._factory else ():
            from gpiozero import InputDevice

            with _explained(f"GPIO {number}"):
                switch = self._inputs[Control(control)] = InputDevice(number, pull_up=True, pin_factory=self._factory)
                switch.pin.edges = "both"
                switch.pin.when_changed = self._edge  # Must be a method: gpiozero keeps a WeakMethod.

    def _output(self, number: int, *, active_high: bool) -> Any:
        from gpiozero import OutputDevice

        with _explained(f"GPIO {number}"):
            # The pull stays set while the pin is driven, and is what brings it to "off" if this process is killed.
            _pull_to_off(self._factory.pin(number), active_high=active_high)
            return OutputDevice(number, active_high=active_high, initial_value=False, pin_factory=self._factory)

    def _edge(self, ticks: object, state: object) -> None:
        self._on_edge()

    def _outputs(self) -> list[Any]:
        return [output for output in (self._relay, self._heartbeat) if output]

    def closed(self) -> dict[Control, bool]:
        return {control: not switch.pin.state for control, switch in self._inputs.items()}

    def drive(self, on: bool) -> None:
        if self._relay and on != self._on:
            self._relay.value = self._on = on

    def beat(self) -> None:
        if self._heartbeat:
            self._heartbeat.toggle()
        if self._wiring.mode is Mode.SIMULATED:  # A mock pin remembers every change, without end.
            for output in self._outputs():
                output.pin.clear_states()

    def off(self) -> None:
        for output in self._outputs():
            output.off()

    def leave(self, status: int) -> NoReturn:
        """End this process with each output pulled to "off". An ordinary exit has gpiozero take the pulls away."""
        for output in self._outputs():
            with contextlib.suppress(Exception):  # It is off, and then stays driven so.
                _pull_to_off(output.pin, active_high=output.active_high)
        with contextlib.suppress(OSError):
            sys.stderr.flush()
        os._exit(status)


def _pull_to_off(pin: Any, *, active_high: bool) -> None:
    if not pin.info.pull:  # GPIO 2 and 3 have resistors of their own, which no setting outpulls.
        pin.function = "input"
        pin.pull = "down" if active_high else "up"


@contextlib.contextmanager
def _explained(subject: str) -> Iterator[None]:
    try:
        yield
    except PinFault:
        raise
    except Exception as error:  # Each pin library has errors of its own.
        if "busy" in str(error).lower():
            advice = "Stop whatever holds it, such as a Buzzboard that is running. 'gpioinfo' names each pin's user."
            raise PinFault(f"{subject} is in use by another program", advice) from None
        raise PinFault(f"{subject} fails with {type(error).__name__}: {error}") from None

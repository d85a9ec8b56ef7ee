"""The pins, through gpiozero. In manual mode there are none, and the same calls do nothing."""

import warnings
from collections.abc import Callable
from typing import Any

from buzzboard.board._terms import Control, Mode, Wiring


class Pins:
    def __init__(self, wiring: Wiring, on_edge: Callable[[], None]) -> None:
        self._relay: Any = None
        self._heartbeat: Any = None
        self._inputs: dict[Control, Any] = {}
        self._on_edge = on_edge
        self._on = False
        self._mock = wiring.mode is Mode.SIMULATED
        self.factory = "none"
        if wiring.mode is not Mode.MANUAL:
            self._claim(wiring)

    def _claim(self, wiring: Wiring) -> None:
        from gpiozero import Device, InputDevice, OutputDevice

        if self._mock:
            from gpiozero.pins.mock import MockFactory

            Device.pin_factory = MockFactory()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # gpiozero warns of each back end that it tries in vain.
            self._relay = OutputDevice(wiring.relay, active_high=wiring.active_high, initial_value=False)
        self.factory = type(Device.pin_factory).__name__
        if wiring.heartbeat is not None:
            self._heartbeat = OutputDevice(wiring.heartbeat)
        for control, number in wiring.inputs.items():
            switch = self._inputs[Control(control)] = InputDevice(number, pull_up=True)
            switch.pin.edges = "both"
            switch.pin.when_changed = self._edge  # Must be a method: gpiozero keeps a WeakMethod.

    def _edge(self, ticks: object, state: object) -> None:
        self._on_edge()

    def closed(self) -> dict[Control, bool]:
        return {control: not switch.pin.state for control, switch in self._inputs.items()}

    def drive(self, on: bool) -> None:
        if self._relay and on != self._on:
            self._relay.value = self._on = on

    def beat(self) -> None:
        if self._heartbeat:
            self._heartbeat.toggle()
        if self._mock:  # A mock pin remembers every change, without end.
            for output in filter(None, (self._relay, self._heartbeat)):
                output.pin.clear_states()

    def off(self) -> None:
        for output in filter(None, (self._relay, self._heartbeat)):
            output.off()

"""Blocking access to a scale, for the commands and the doctor. It uses the same `Port` and `Scale` as a table."""

import queue
import time
from collections.abc import Iterator

from buzzboard.base import Unavailable
from buzzboard.scale.formats import Format
from buzzboard.scale.port import Port, PortUpdate
from buzzboard.scale.reading import Reading
from buzzboard.scale.state import ANSWER_S, HEAVIEST_MASS_G, Scale
from buzzboard.scale.weigher import Pan, Weighing
from buzzboard.system.serial_ports import PortStatus


class ScaleSession:
    def __init__(self, url: str, format_: Format) -> None:
        self.format = format_
        self.scale = Scale(HEAVIEST_MASS_G)
        self._updates: queue.Queue[tuple[PortUpdate, float]] = queue.Queue()
        self._port = Port(url, format_, lambda update, now: self._updates.put((update, now)))
        self._port.open()

    def close(self) -> None:
        self._port.close()

    def listen(self, seconds: float | None = None) -> Iterator[tuple[list[Reading], list[Weighing]]]:
        """Yield readings and weighings. If the port fails, raise if `seconds` is given, or else wait for it."""
        started = time.monotonic()
        while seconds is None or time.monotonic() - started < seconds:
            update, now = self._updates.get()
            weighings = self.scale.feed(update, now)
            if isinstance(update, PortStatus) and update.fault and seconds is not None:
                raise Unavailable("no_scale", update.fault)
            if now >= started:  # Skip what arrived while the user was reading a prompt.
                yield update if isinstance(update, list) else [], weighings

    def advice(self) -> str:
        return self.scale.condition(time.monotonic())[1]

    def wait_for_a_line(self) -> None:
        if not any(self.scale.last for _ in self.listen(self.scale.silent_s + 1)):
            raise Unavailable("no_scale", self.advice())

    def wait_for_grams(self) -> None:
        """Return once the scale sends a weight, or has had time to. `scale.condition` then says what is wrong."""
        for _ in self.listen(self.scale.silent_s + 1):
            if self.scale.last and self.scale.last.grams is not None:
                return

    def ask(self, name: str, command: bytes) -> None:
        self._port.send(command)
        for readings, _ in self.listen(ANSWER_S):
            for reading in readings:
                if reading.answers == name and reading.note:
                    raise Unavailable("scale_refused", reading.note)
                if reading.answers == name:
                    return
        raise Unavailable("no_scale", "The scale did not answer.")

    def zero(self) -> None:
        self.wait_for_a_line()
        if self.format.zero is None:
            raise Unavailable("no_zero", "This format has no zero command: press the scale's own zero key.")
        if self.format.waits_for_zero or (self.scale.last and self.scale.last.sequence is not None):
            self.ask("ZERO", self.format.zero)
        else:
            self._port.send(self.format.zero)
            self.wait_until_empty(ANSWER_S)

    def wait_until_empty(self, seconds: float) -> None:
        if not any(readings and self.scale.weigher.pan is Pan.READY for readings, _ in self.listen(seconds)):
            raise Unavailable("not_zero", f"The scale does not read zero. {self.advice()}")

    def next_weighing(self, seconds: float) -> Weighing:
        for _, weighings in self.listen(seconds):
            if weighings:
                return weighings[0]
        raise Unavailable("not_still", f"No steady weight came. {self.advice()}")

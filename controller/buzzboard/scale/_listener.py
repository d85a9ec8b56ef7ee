"""An open port's bytes into readings, less those that cannot be trusted. Pure: the time is passed in."""

from buzzboard.scale._formats import Format
from buzzboard.scale._lines import Lines
from buzzboard.scale._reading import Reading, endless

LONGEST_LINE_S = 1.0


class Listener:
    def __init__(self, format_: Format, stale: bytes) -> None:
        """`stale` is what came first. If it stops in mid-line, the rest of that line is passed over too."""
        self._format = format_
        self._lines = Lines()
        self._lines.feed(stale)
        self._headless = self._lines.mid_line
        self._sequence: int | None = None
        self._unended_since: float | None = None

    @property
    def mid_line(self) -> bool:
        return self._lines.mid_line

    def hear(self, data: bytes, now: float) -> list[Reading]:
        readings = []
        for line in self._lines.feed(data):
            reading = self._format.decode(line)
            repeated = reading.sequence is not None and reading.sequence == self._sequence
            if line.strip() and not self._headless and not repeated:
                readings.append(reading)
            self._headless, self._sequence, self._unended_since = False, reading.sequence, None
        if self._unended_since is None:
            self._unended_since = now if data and self.mid_line else None
        elif now - self._unended_since >= LONGEST_LINE_S:
            self._unended_since = None
            readings.append(endless(self._lines.partial))
        return readings

"""Whether one line from this balance may stand for a weight. Pure: the time is passed in.

Nobody tells us whether a balance streams or prints once, so it is judged by what it has sent.
"""

from buzzboard.scale._reading import Reading

QUIET_S = 0.6
"""No balance prints, takes another load and settles again in less."""
GAP_S = 1.5
"""Lines further apart than this are no part of one stream."""
REPEATS_IN_A_STREAM = 3


class Manner:
    def __init__(self) -> None:
        self.streams = False
        """It sends by itself or when polled. Silence from it is then trouble, and confirms nothing."""
        self._last: Reading | None = None
        self._empty: Reading | None = None
        self._last_at = 0.0
        self._last_followed_a_gap = False
        self._repeats = 0

    def hear(self, reading: Reading, now: float, *, empty: bool) -> None:
        last, pause_s = self._last, now - self._last_at
        if last is None or pause_s > GAP_S:
            if self._last_followed_a_gap and last is self._empty:
                self.streams = False  # A stream would have gone on reporting the empty pan.
            self._repeats, self._last_followed_a_gap = 1, True
        else:
            same = reading.grams == last.grams
            self._repeats, self._last_followed_a_gap = self._repeats + 1 if same else 1, False
            moving = not (reading.stable and last.stable) or (pause_s < QUIET_S and not same)
            self.streams = self.streams or moving or self._repeats >= REPEATS_IN_A_STREAM
        self._last, self._last_at = reading, now
        if empty and reading.stable:
            self._empty = reading

    def has_printed(self, now: float) -> bool:
        """Whether the last line is all that will come."""
        return not self.streams and now - self._last_at >= QUIET_S

    def is_whole(self, reading: Reading) -> bool:
        """Balances pad to a width that differs by model, so their own line for the empty pan is the pattern."""
        empty = self._empty
        return empty is not None and (len(reading.line), reading.step) == (len(empty.line), empty.step)

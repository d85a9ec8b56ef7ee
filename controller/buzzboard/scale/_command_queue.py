"""What to send to a scale, and when: one command at a time. Pure: the time is passed in."""

import math
from collections import deque

from buzzboard.scale.formats import Format
from buzzboard.scale.reading import Reading, ReadingKind

POLL_S = 0.1
UNANSWERED_POLL_S = 0.5
UNANSWERED_ZERO_S = 10.0
"""A balance zeroes only once its pan is still."""


class CommandQueue:
    def __init__(self, format_: Format) -> None:
        self._format = format_
        self._wanted: deque[bytes] = deque()
        self._unanswered: bytes | None = None
        self._sent_at = -math.inf

    @property
    def zeroing(self) -> bool:
        return self._unanswered is not None and self._unanswered == self._format.zero

    def want(self, command: bytes) -> None:
        """A second tap on Zero is the same wish."""
        if command != self._unanswered and command not in self._wanted:
            self._wanted.append(command)

    def hear(self, reading: Reading) -> None:
        failed = reading.kind is ReadingKind.ERROR and not reading.busy
        if not self.zeroing or reading.answers or failed:
            self._unanswered = None

    def due(self, now: float, *, mid_line: bool) -> bytes | None:
        """The command to send now, if any."""
        waited_s = now - self._sent_at
        patience_s = UNANSWERED_ZERO_S if self.zeroing else UNANSWERED_POLL_S
        if (self._unanswered or mid_line) and waited_s < patience_s:
            return None
        if self._wanted:
            command, is_answered = self._wanted.popleft(), self._format.waits_for_zero
        elif self._format.poll and waited_s >= POLL_S:
            command, is_answered = self._format.poll, True
        else:
            return None
        self._sent_at, self._unanswered = now, command if is_answered else None
        return command

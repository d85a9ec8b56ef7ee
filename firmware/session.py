"""The relay's conversation with a table: which lines are obeyed, and what is said back.

A session has a random name and numbered lines, and each of the host's is dated by our own clock. So a line that is
repeated, or is from before a reconnection, is passed over; a late one starts nothing; and a lost one ends the session.
"""

import os
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from board import Grant
from link import RELAY_VERSION, Link
from relay import Relay

LATE_MS = 250
EARLY_MS = 50
"""Two clocks drift apart, but by far less than this."""
HUSH_MS = 2000
"""A host that has been quiet this long is told nothing until it speaks: the port may be another program's by now."""
LONGEST_CAP_US = 120_000_000
LONGEST_LAG_US = 200_000


class Session:
    def __init__(self, relay: Relay, link: Link) -> None:
        self._relay = relay
        self._board = relay.board
        self._link = link
        self._name = self._nonce = ""
        self._sent = self._heard = self._heard_at = 0
        self._told = (0, 0, 0, 0)
        self.attended = False
        """A table has spoken lately."""

    def begin(self, fields: list[str]) -> None:
        """The host's hello. It stops the board, unless it is a repeat of the one that began this session."""
        try:
            nonce, cap_us, toggle, lag_us = fields[0], int(fields[1]), fields[2] == "1", int(fields[3])
        except (IndexError, ValueError):
            return
        if nonce == self._nonce:
            return
        self._end("relay_failed")
        self._board.reset(min(cap_us, LONGEST_CAP_US), toggle, min(lag_us, LONGEST_LAG_US))
        self._name, self._nonce = f"{int.from_bytes(os.urandom(3), 'big'):06X}", nonce
        self._sent = self._heard = 0
        self._heard_at, self.attended = ticks_ms(), True
        self._say(f"hello,{nonce}")
        self._tell_status(always=True)

    def hear(self, fields: list[str]) -> None:
        if not self._name or fields[0] != self._name:
            return
        try:
            sequence, now = int(fields[1]), ticks_ms()
            ahead = (sequence - self._heard) & 0xFFFF
            if ahead == 1:
                self._heard, self._heard_at, self.attended = sequence, now, True
                self._take(fields[3], fields[4:], ticks_diff(now, int(fields[2])))
            elif 0 < ahead < 0x8000:  # What was lost may have been a stop.
                self._end("relay_failed")
        except (IndexError, ValueError, TypeError, OverflowError):
            self._end("relay_failed")

    def quiet_ms(self) -> int:
        """Since the host last spoke."""
        return int(ticks_diff(ticks_ms(), self._heard_at))

    def tell(self) -> None:
        if self.attended and self.quiet_ms() > HUSH_MS:
            self.attended = False
        if self.attended:
            self._tell_status()
            if self._board.refused:
                self._say(f"refused,{self._board.refused}")
        self._board.refused = ""

    def _take(self, verb: str, arguments: list[str], age_ms: int) -> None:
        if verb == "bye":
            self._end("shutdown")
            return
        self._relay.catch_up()
        if -EARLY_MS <= age_ms <= LATE_MS or verb in ("stop", "grant", "release"):
            refusal = self._obey(verb, arguments, age_ms)
        else:
            refusal = "no_lease"
        self._relay.drive()
        self._relay.step()
        self._tell_status()
        self._say(f"answer,{self._heard},{refusal}")

    def _obey(self, verb: str, arguments: list[str], age_ms: int) -> str:
        board = self._board
        if verb == "start":
            return board.start(_optional(arguments[0]))
        if verb == "practice":
            return board.practice(int(arguments[1]), _optional(arguments[0]))
        if verb == "press":
            return board.press(arguments[1], _optional(arguments[0]))
        if verb == "lease":
            board.lease(age_ms * 1000)
        elif verb == "grant":
            board.grant(Grant(int(arguments[0]), arguments[1], int(arguments[2])), _optional(arguments[3]))
        elif verb == "stop":
            board.stop(arguments[0])
        elif verb == "hold":
            board.hold(arguments[0])
        elif verb == "release":
            board.release(arguments[0])
        else:
            raise ValueError(verb)
        return ""

    def _end(self, reason: str) -> None:
        self._relay.catch_up()
        self._board.stop(reason)
        self._relay.drive()
        if self._name:
            self._tell_status()
            self._say("end")
        self._board.reset(0, False, 0)
        self._name, self.attended = "", False

    def _tell_status(self, always: bool = False) -> None:
        """The host takes each start and stop together with the status that follows it."""
        board = self._board
        status = (board.granted.id, board.ticket, board.timed_left_us, board.pressed())
        if always or board.reports or status != self._told:
            while board.reports:
                self._say(board.reports.pop(0))
            self._told = status
            self._say("status," + ",".join([str(number) for number in status]))

    def _say(self, text: str) -> None:
        self._sent = (self._sent + 1) & 0xFFFF
        self._link.send_whole(f"{RELAY_VERSION},{self._name},{self._sent},{ticks_ms()},{text}")


def _optional(text: str) -> "int | None":
    return int(text) if text else None

"""The relay's side of the protocol with a table: which lines are obeyed, and what is sent back.

A session has a random name and numbered lines, and the host stamps each line with the Pico's own clock. So a repeated
line, or one from before a reconnection, is ignored; a late line starts nothing; and a lost line ends the session.
"""

import os
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from board import Grant
from link import RELAY_VERSION, Link
from relay import Relay

LATE_MS = 250
EARLY_MS = 50
"""How far ahead of our clock a line's stamp may be. The two clocks drift apart by far less than this."""
SILENCE_MS = 2000
"""Send nothing to a host that has been silent this long, until it speaks: another program may have the port by now."""
LONGEST_CAP_US = 120_000_000
LONGEST_LAG_US = 200_000


class Session:
    def __init__(self, relay: Relay, link: Link) -> None:
        self._relay = relay
        self._board = relay.board
        self._link = link
        self._name = self._nonce = ""
        self._sent = self._received = self._received_at = 0
        self._last_status = (0, 0, 0, 0)
        self.attended = False
        """Whether a table has sent a line within `SILENCE_MS`."""

    def begin(self, fields: list[str]) -> None:
        """Handle the host's hello. This stops the board, unless it repeats the hello that began this session."""
        try:
            nonce, cap_us, toggle, lag_us = fields[0], int(fields[1]), fields[2] == "1", int(fields[3])
        except (IndexError, ValueError):
            return
        if nonce == self._nonce:
            return
        self._end("relay_failed")
        self._board.reset(min(cap_us, LONGEST_CAP_US), toggle, min(lag_us, LONGEST_LAG_US))
        self._name, self._nonce = f"{int.from_bytes(os.urandom(3), 'big'):06X}", nonce
        self._sent = self._received = 0
        self._received_at, self.attended = ticks_ms(), True
        self._send(f"hello,{nonce}")
        self._send_status(always=True)

    def hear(self, fields: list[str]) -> None:
        if not self._name or fields[0] != self._name:
            return
        try:
            sequence, now = int(fields[1]), ticks_ms()
            ahead = (sequence - self._received) & 0xFFFF
            if ahead == 1:
                self._received, self._received_at, self.attended = sequence, now, True
                self._handle(fields[3], fields[4:], ticks_diff(now, int(fields[2])))
            elif 0 < ahead < 0x8000:  # A line was lost, and it may have been a stop.
                self._end("relay_failed")
        except (IndexError, ValueError, TypeError, OverflowError):
            self._end("relay_failed")

    def quiet_ms(self) -> int:
        """The time since the host's last line."""
        return int(ticks_diff(ticks_ms(), self._received_at))

    def tell(self) -> None:
        if self.attended and self.quiet_ms() > SILENCE_MS:
            self.attended = False
        if self.attended:
            self._send_status()
            if self._board.refused:
                self._send(f"refused,{self._board.refused}")
        self._board.refused = ""

    def _handle(self, verb: str, arguments: list[str], age_ms: int) -> None:
        if verb == "bye":
            self._end("shutdown")
            return
        self._relay.catch_up()
        if -EARLY_MS <= age_ms <= LATE_MS or verb in ("stop", "grant", "release"):
            refusal = self._execute(verb, arguments, age_ms)
        else:
            refusal = "no_lease"
        self._relay.drive()
        self._relay.step()
        self._send_status()
        self._send(f"answer,{self._received},{refusal}")

    def _execute(self, verb: str, arguments: list[str], age_ms: int) -> str:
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
            self._send_status()
            self._send("end")
        self._board.reset(0, False, 0)
        self._name, self.attended = "", False

    def _send_status(self, always: bool = False) -> None:
        """Send any starts and stops, and then the status. The host applies them only when that status arrives."""
        board = self._board
        status = (board.granted.id, board.ticket, board.timed_left_us, board.pressed())
        if always or board.reports or status != self._last_status:
            while board.reports:
                self._send(board.reports.pop(0))
            self._last_status = status
            self._send("status," + ",".join([str(number) for number in status]))

    def _send(self, text: str) -> None:
        self._sent = (self._sent + 1) & 0xFFFF
        self._link.send_whole(f"{RELAY_VERSION},{self._name},{self._sent},{ticks_ms()},{text}")


def _optional(text: str) -> "int | None":
    return int(text) if text else None

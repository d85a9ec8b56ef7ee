"""Translates between the relay's messages and the Pico's lines, for one session. Pure: the time is passed in.

docs/scale-firmware.md defines the lines. The Pico has a clock of its own, so each line to it is dated by that clock:
the last reading that the Pico sent, plus the time since. That can only be too early, which shortens a lease.
"""

import zlib
from dataclasses import asdict, replace
from typing import Any

from buzzboard.pico.framing import RELAY_VERSION, command, frame
from buzzboard.relay_process import WIRED, Grant, RelayStatus, RunReport, Timing

CLOCK_WRAPS_MS = 1 << 30
SEQUENCE_WRAPS = 1 << 16


class LineLost(Exception):
    """A line from the Pico is missing, so what the table knows of the board may be wrong."""


def _us(ms: float) -> int:
    return round(ms * 1000)


class PicoLines:
    def __init__(self, nonce: str) -> None:
        self._nonce = nonce
        self._session: str | None = None
        self._sent = self._received = self._clock_ms = 0
        self._clock_read_at = 0.0
        self._grants = {0: Grant()}
        """The grants that the Pico may still report on. They give run names: it knows only timed, open and practice."""
        self._asks: dict[int, int] = {}
        self._start: RunReport | None = None
        self._timed = False
        self._reports: list[RunReport] = []
        self.ended = False

    def hello(self, timing: Timing) -> bytes:
        return command(f"{RELAY_VERSION},{self._nonce},{_us(timing.cap_ms)},{timing.toggle:d},{_us(timing.lag_ms)}")

    def write(self, message: dict[str, Any], now: float) -> bytes:
        """Encode a message as a line. Returns no bytes until the Pico has answered the hello."""
        if self._session is None:
            return b""
        self._sent = (self._sent + 1) % SEQUENCE_WRAPS
        if "ask" in message:
            self._asks[self._sent] = message["ask"]
        clock_ms = (self._clock_ms + int((now - self._clock_read_at) * 1000)) % CLOCK_WRAPS_MS
        fields = [RELAY_VERSION, self._session, self._sent, clock_ms, message["do"], *self._arguments(message)]
        return frame(",".join("" if field is None else str(field) for field in fields))

    def _arguments(self, message: dict[str, Any]) -> list[object]:
        holder = f"{zlib.crc32(message.get('holder', '').encode(errors='replace')):08X}"
        match message["do"]:
            case "grant":
                return self._grant(Grant(**message["grant"]), message["left_ms"])
            case "stop":
                return [message["reason"]]
            case "start":
                return [message["ticket"]]
            case "practice":
                return [message["ticket"], _us(message["ms"])]
            case "press":
                return [message["ticket"], holder]
            case "hold" | "release":
                return [holder]
        return []

    def _grant(self, grant: Grant, left_ms: float | None) -> list[object]:
        if left_ms is None and grant.timed != self._grants[max(self._grants)].timed:
            left_ms = grant.timed_ms
        self._grants[grant.id] = grant
        flags = {
            "t": grant.timed is not None,
            "p": grant.pausable,
            "s": grant.timed_by_switch,
            "o": grant.open is not None,
            "h": "home" in grant.switches,
            "a": "away" in grant.switches,
            "r": grant.practice,
            "l": grant.locked,
        }
        letters = "".join(letter for letter, given in flags.items() if given)
        return [grant.id, letters, _us(grant.timed_ms), None if left_ms is None else _us(left_ms)]

    def read(self, fields: list[str], now: float) -> dict[str, Any] | None:
        """The message that this line completes, if any. Lines of another session, and repeats, are ignored."""
        _, session, sequence, clock_ms, kind, *rest = fields
        if self._session is None and (kind, rest) == ("hello", [self._nonce]):
            self._session = session
        ahead = (int(sequence) - self._received) % SEQUENCE_WRAPS
        if session != self._session or not 0 < ahead < SEQUENCE_WRAPS // 2:
            return None
        if ahead > 1:
            raise LineLost
        self._received, self._clock_ms, self._clock_read_at = int(sequence), int(clock_ms), now
        return self._message(kind, rest, now)

    def _message(self, kind: str, rest: list[str], now: float) -> dict[str, Any] | None:
        match kind, rest:
            case "on", [grant, run_kind, by, limit_us]:
                given = self._grants[int(grant)]
                name = {"timed": given.timed, "open": given.open}.get(run_kind) or run_kind
                self._start, self._timed = RunReport(given.id, name, by, now, int(limit_us) / 1000), run_kind == "timed"
                self._reports.append(self._start)
            case "off", [reason, elapsed_us] if self._start:
                self._reports.append(replace(self._start, at=now, reason=reason, elapsed_ms=int(elapsed_us) / 1000))
                self._start = None
            case "status", [grant, ticket, left_us, closed]:
                pressed = tuple(control for bit, control in enumerate(WIRED) if int(closed) >> bit & 1)
                return self._status(RelayStatus(int(grant), int(ticket), int(left_us) / 1000, pressed=pressed))
            case "refused", [why]:
                return {"press_refused": why}
            case "answer", [sequence, why]:
                return {"answer": self._asks.pop(int(sequence), 0), "refusal": why or None}
            case "end", []:
                self.ended = True
                return {"off": True}
        return None

    def _status(self, status: RelayStatus) -> dict[str, Any]:
        if start := self._start:
            status = replace(status, run=start.run, timed=self._timed, started=start.at, limit_ms=start.limit_ms)
        self._grants = {number: grant for number, grant in self._grants.items() if number >= status.grant}
        reports, self._reports = self._reports, []
        return {"status": asdict(status), "reports": [asdict(report) for report in reports]}

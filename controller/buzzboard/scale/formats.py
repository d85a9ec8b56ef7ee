"""Each family of scale: its lines, its port settings, and the only commands that it is ever sent.

One maker's harmless command is another's "start calibration", so the user names the format and we never probe.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from buzzboard.base import Malformed, nearest
from buzzboard.pico.framing import BAUD, FRAMING, command
from buzzboard.scale import _decoders
from buzzboard.scale.reading import NUMBER, OTHER, Reading, unreadable, unterminated
from buzzboard.system.serial_ports import MAX_LINE_BYTES

_NO_UNIT = re.compile(rf"[A-Z, ]{{0,6}}{NUMBER}[ ?]*")


@dataclass(frozen=True, slots=True)
class Format:
    decoder: Callable[[str], Reading]
    baud: int
    framing: str
    poll: bytes | None = None
    zero: bytes | None = None
    waits_for_zero: bool = False
    """The scale replies to a zero command once it has zeroed, and accepts no other command until then."""

    def decode(self, line: str) -> Reading:
        if len(line) > MAX_LINE_BYTES:
            return unterminated(line)
        reading = self.decoder(line.strip(" \t"))
        if reading is not OTHER:
            return replace(reading, line=line)
        if _NO_UNIT.fullmatch(line):
            return unreadable(line, "The scale's lines have no unit. Set it to send grams, with the unit.")
        return unreadable(line, "The scale's lines make no sense. Check the format and the baud rate.")


FORMATS = {
    "buzzboard": Format(_decoders.buzzboard, BAUD, FRAMING, zero=command("ZERO")),
    "and": Format(_decoders.a_and_d, 2400, "7E1", b"Q\r\n", b"Z\r\n"),
    "mt-sics": Format(_decoders.mt_sics, 9600, "8N1", b"SI\r\n", b"Z\r\n", waits_for_zero=True),
    "ohaus": Format(_decoders.ohaus, 9600, "8N1", b"IP\r\n", b"Z\r\n"),
    "ohaus-scout-pro": Format(_decoders.ohaus, 2400, "7N2", b"P\r\n", b"T\r\n"),
    "kern": Format(_decoders.kern, 9600, "8N1", b"w", b"t"),
    "kern-kcp": Format(_decoders.kern, 9600, "8N1", b"SI\r\n", b"Z\r\n", waits_for_zero=True),
    "sbi": Format(_decoders.sbi, 1200, "7O1", b"\x1bP\r\n", b"\x1bT\r\n"),
    "plain": Format(_decoders.plain, 9600, "8N1"),
}


def find_format(name: str) -> Format:
    if name not in FORMATS:
        raise Malformed(f"unknown scale format '{name}': {nearest(name, FORMATS)}")
    return FORMATS[name]

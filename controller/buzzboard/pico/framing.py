"""How each line to and from our firmware is framed and checked. docs/scale-firmware.md defines the lines."""

import binascii
import re

BAUD, FRAMING = 115200, "8N1"
VERSION = "BB1"
RELAY_VERSION = "BR1"
_FRAME = re.compile(r"\$(?P<body>B[BR][0-9]+,[ -)+-~]+)\*(?P<crc>[0-9A-F]{4})")


def frame(body: str) -> bytes:
    return f"${body}*{_checksum(body)}\r\n".encode()


def command(text: str) -> bytes:
    return frame(f"{VERSION},{text}")


def unframe(line: str) -> list[str] | None:
    """Split a scale or relay line from our firmware into fields. None if its format or checksum is wrong."""
    match = _FRAME.fullmatch(line)
    return match["body"].split(",") if match and match["crc"] == _checksum(match["body"]) else None


def _checksum(body: str) -> str:
    return f"{binascii.crc_hqx(body.encode(), 0xFFFF):04X}"

"""Bytes into lines, however they are split."""

MAX_LINE_BYTES = 160
"""A longer line is cut one byte after this, which shows that it was too long."""

# Seven data bits and a parity bit, read as eight, leave the top bit set on some bytes.
_SEVEN_BITS = bytes(byte & 0x7F for byte in range(256))
_FRAMING = b"\x02\x03\x06\x11\x13"  # STX, ETX, ACK, XON and XOFF


class Lines:
    def __init__(self) -> None:
        self._partial = b""
        self._after_cr = False

    @property
    def mid_line(self) -> bool:
        return bool(self._partial)

    @property
    def partial(self) -> str:
        return self._partial.decode("ascii")

    def feed(self, data: bytes) -> list[str]:
        """A line ends in CR, LF or both."""
        data = data.translate(_SEVEN_BITS).translate(None, _FRAMING)
        if not data:
            return []
        fresh = data.removeprefix(b"\n") if self._after_cr else data
        self._after_cr = data.endswith(b"\r")
        *lines, partial = (self._partial + fresh.replace(b"\r\n", b"\n").replace(b"\r", b"\n")).split(b"\n")
        self._partial = partial[: MAX_LINE_BYTES + 1]
        return [line[: MAX_LINE_BYTES + 1].decode("ascii") for line in lines]

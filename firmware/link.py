"""Lines to and from the host over USB. Only `flush` can block, once a sleeping host has let the buffer fill.

A poll promises one byte only, and a longer read or write would wait. So bytes go one at a time, and nothing is
allocated for each, since that is slow on a Pico: hence `ipoll` and `readinto`.
"""

import select
import sys

import micropython  # type: ignore[import-not-found]

VERSION = "BB1"
RELAY_VERSION = "BR1"
MAX_LINE_BYTES = 96
BYTES_AT_A_TIME = 48
"""The most bytes read or written in one call, so that the switches never go unread for long."""
START, ENDS = ord("$"), (ord("\r"), ord("\n"))


def checksum(text: str) -> str:
    """CRC-16/CCITT-FALSE, in hexadecimal."""
    data = text.encode()
    return f"{_crc(data, len(data)):04X}"


@micropython.viper  # type: ignore[untyped-decorator]
def _crc(data: ptr8, size: int) -> int:  # type: ignore[name-defined]  # noqa: F821
    """Compiled to machine code, which does not check that `size` is within `data`."""
    crc = 0xFFFF
    for index in range(size):
        top = crc >> 8 ^ data[index]  # The polynomial's eight steps in one.
        top ^= top >> 4
        crc = (crc << 8 ^ top << 12 ^ top << 5 ^ top) & 0xFFFF
    return crc


class Link:
    def __init__(self) -> None:
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable.register(sys.stdout, select.POLLOUT)
        self._byte, self._line, self._size = bytearray(1), bytearray(MAX_LINE_BYTES), 0
        self._unsent = b""
        self._sequence = 0

    def send(self, text: str, keep: bool = False) -> None:
        """Queue a line. If the host is not reading, whole lines are dropped, unless `keep` marks one as an answer."""
        self._sequence = (self._sequence + 1) & 0xFFFF
        if keep or len(self._unsent) < 128:
            self.send_whole(f"{VERSION},{self._sequence},{text}")

    def send_whole(self, body: str) -> None:
        """Queue a line that already has its version and sequence number."""
        if len(self._unsent) < 1024:
            self._unsent += f"${body}*{checksum(body)}\r\n".encode()

    def flush(self) -> None:
        stream, written, most = sys.stdout.buffer, 0, min(len(self._unsent), BYTES_AT_A_TIME)
        while written < most and any(self._writable.ipoll(0)):  # type: ignore[attr-defined]
            self._byte[0] = self._unsent[written]
            stream.write(self._byte)
            written += 1
        if written:
            self._unsent = self._unsent[written:]

    def receive(self) -> list[str]:
        """The fields of the next complete line with a valid checksum, or []. This ignores a modem prober's commands."""
        stream, readable, buffer = sys.stdin.buffer, self._readable, self._byte
        for _count in range(BYTES_AT_A_TIME):
            if not (any(readable.ipoll(0)) and stream.readinto(buffer)):  # type: ignore[attr-defined, union-attr]
                break
            byte = buffer[0]
            if byte == START:
                self._size = 0
            elif byte in ENDS:
                body, _, crc = str(self._line[: self._size], "utf-8").partition("*")
                self._size, fields = 0, body.split(",")
                if len(fields) > 1 and fields[0] in (VERSION, RELAY_VERSION) and crc == checksum(body):
                    return fields
            elif byte < 128 and self._size < MAX_LINE_BYTES:
                self._line[self._size] = byte
                self._size += 1
        return []

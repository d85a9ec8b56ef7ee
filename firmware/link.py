"""Lines to and from the host over USB. Only `flush` can block, once a sleeping host has let the buffer fill."""

import select
import sys

VERSION = "BB1"
RELAY_VERSION = "BR1"
MAX_LINE_BYTES = 96
BYTES_AT_A_TIME = 48
"""The most bytes read or written in one call, so that the switches never go unread for long."""


def checksum(text: str) -> str:
    """CRC-16/CCITT-FALSE, in hexadecimal."""
    crc = 0xFFFF
    for byte in text.encode():
        top = crc >> 8 ^ byte  # The polynomial's eight steps in one, since a Pico runs Python slowly.
        top ^= top >> 4
        crc = (crc << 8 ^ top << 12 ^ top << 5 ^ top) & 0xFFFF
    return f"{crc:04X}"


class Link:
    def __init__(self) -> None:
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable.register(sys.stdout, select.POLLOUT)
        self._received = ""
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
        # "Writable" promises room for one byte only. A longer write could wait for half a second.
        written, most = 0, min(len(self._unsent), BYTES_AT_A_TIME)
        while written < most and self._writable.poll(0):
            sys.stdout.buffer.write(self._unsent[written : written + 1])
            written += 1
        if written:
            self._unsent = self._unsent[written:]

    def receive(self) -> list[str]:
        """The fields of the next complete line with a valid checksum, or []. This ignores a modem prober's commands."""
        for _count in range(BYTES_AT_A_TIME):
            byte = sys.stdin.buffer.read(1) if self._readable.poll(0) else b""
            if not byte:
                break
            if byte == b"$":
                self._received = ""
            elif byte in (b"\r", b"\n"):
                body, _, crc = self._received.partition("*")
                self._received, fields = "", body.split(",")
                if len(fields) > 1 and fields[0] in (VERSION, RELAY_VERSION) and crc == checksum(body):
                    return fields
            elif byte[0] < 128 and len(self._received) < MAX_LINE_BYTES:
                self._received += chr(byte[0])
        return []

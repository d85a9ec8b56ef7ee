"""Lines to and from the host over USB. Nothing here ever waits."""

import select
import sys

VERSION = "BB1"
MAX_COMMAND_BYTES = 64


def checksum(text: str) -> str:
    """CRC-16/CCITT-FALSE, in hexadecimal."""
    crc = 0xFFFF
    for byte in text.encode():
        crc ^= byte << 8
        for _ in range(8):
            crc = ((crc << 1) ^ 0x1021 if crc & 0x8000 else crc << 1) & 0xFFFF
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
        """While the host is not reading, lines are dropped whole. `keep` is for an answer, which may wait."""
        self._sequence = (self._sequence + 1) & 0xFFFF
        if len(self._unsent) < (256 if keep else 1):
            body = f"{VERSION},{self._sequence},{text}"
            self._unsent += f"${body}*{checksum(body)}\r\n".encode()

    def flush(self) -> None:
        # "Writable" promises room for one byte only. A longer write could wait for half a second.
        while self._unsent and self._writable.poll(0):
            sys.stdout.buffer.write(self._unsent[:1])
            self._unsent = self._unsent[1:]

    def receive(self) -> list[list[str]]:
        """The fields of each whole command whose checksum is right. A modem prober's chatter is passed over."""
        commands = []
        for _count in range(MAX_COMMAND_BYTES):
            byte = sys.stdin.buffer.read(1) if self._readable.poll(0) else b""
            if not byte:
                break
            if byte == b"$":
                self._received = ""
            elif byte in (b"\r", b"\n"):
                body, _, crc = self._received.partition("*")
                if body.startswith(VERSION + ",") and crc == checksum(body):
                    commands.append(body.split(",")[1:])
                self._received = ""
            elif byte[0] < 128 and len(self._received) < MAX_COMMAND_BYTES:
                self._received += chr(byte[0])
        return commands

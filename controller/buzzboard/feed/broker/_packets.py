"""The packets that open an MQTT connection: CONNECT, and its answer. See sections 3.1 and 3.2 of MQTT 3.1.1."""

import asyncio
from dataclasses import dataclass
from typing import Self

from buzzboard.feed.broker._config import MAX_PACKET_BYTES

CONNECT = b"\x10"
CLEAN_SESSION, HAS_PASSWORD, HAS_USERNAME = 0x02, 0x40, 0x80
ACCEPTED = b"\x20\x02\x00\x00"
WRONG_VERSION = b"\x20\x02\x00\x01"
"""What a 3.1.1 server must answer to any other version."""
SUPPORTED_VERSION = "MQTT 3.1.1"
VERSIONS = {(b"MQIsdp", 3): "MQTT 3.1", (b"MQTT", 4): SUPPORTED_VERSION, (b"MQTT", 5): "MQTT 5"}
MAX_LENGTH_BYTES = 4


@dataclass(frozen=True, slots=True)
class ConnectPacket:
    packet: bytes
    version: str
    client_id: bytes
    """Empty if there is none, or if the version is not `SUPPORTED_VERSION`."""
    keep_alive_s: int
    """The longest that the client means to be silent, or 0 for no limit."""

    @classmethod
    async def read(cls, reader: asyncio.StreamReader) -> Self:
        """Raises ValueError or EOFError unless a CONNECT of some version comes."""
        head, length = await reader.readexactly(1), 0
        if head != CONNECT:
            raise ValueError("not a CONNECT")
        for place in range(MAX_LENGTH_BYTES):  # Seven bits at a time. The eighth says that more follow.
            head += await reader.readexactly(1)
            length += (head[-1] & 0x7F) << (7 * place)
            if head[-1] < 0x80:
                break
        if head[-1] >= 0x80 or length > MAX_PACKET_BYTES:
            raise ValueError("too long")
        body = await reader.readexactly(length)
        name, rest = _split_text(body)
        if name not in (b"MQTT", b"MQIsdp") or not rest:
            raise ValueError("not MQTT")
        version = VERSIONS.get((name, rest[0]), "an unknown version of MQTT")
        after_level_flags_and_keep_alive = rest[4:]
        client_id = _split_text(after_level_flags_and_keep_alive)[0] if version == SUPPORTED_VERSION else b""
        return cls(head + body, version, client_id, int.from_bytes(rest[2:4]))


def login_packet(username: str, password: str) -> bytes:
    """A CONNECT with no client id and no keep-alive."""
    flags = CLEAN_SESSION | HAS_USERNAME | HAS_PASSWORD
    body = _text("MQTT") + bytes([4, flags, 0, 0]) + _text("") + _text(username) + _text(password)
    assert len(body) < 0x80, "the length must fit one byte"
    return CONNECT + bytes([len(body)]) + body


def _text(text: str) -> bytes:
    return len(text.encode()).to_bytes(2) + text.encode()


def _split_text(data: bytes) -> tuple[bytes, bytes]:
    end = 2 + int.from_bytes(data[:2])
    return data[2:end], data[end:]

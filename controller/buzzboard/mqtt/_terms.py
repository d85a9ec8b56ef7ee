"""What a table asks of its own broker, whichever program that is."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

OWNER = "buzzboard"
MAX_PACKET_BYTES = 1 << 20
MAX_UNREAD_BYTES = 4 << 20
"""How much may wait for one subscriber."""
LOOPBACK = "127.0.0.1"


@dataclass(frozen=True, slots=True)
class Terms:
    host: str
    port: int
    """Where anyone may listen."""
    private_port: int | None
    """On loopback, for the table alone. Mosquitto turns newcomers away when it is full, and must not turn us away."""
    most_clients: int
    password: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)
    """`OWNER`'s, who may publish anything."""
    tables: Mapping[str, str] | None = field(default=None, repr=False)
    """In a hall, each table's id and password. It may publish its own topics, through the port for anyone."""

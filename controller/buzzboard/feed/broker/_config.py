"""The configuration of our own broker, whether Mosquitto or amqtt, and who may connect and publish."""

import hmac
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from buzzboard.feed.address import ROOT

OWNER = "buzzboard"
MAX_PACKET_BYTES = 1 << 20
MAX_UNREAD_BYTES = 4 << 20
"""The most data that may be queued for one subscriber."""
LOOPBACK = "127.0.0.1"


@dataclass(frozen=True, slots=True)
class BrokerConfig:
    host: str
    port: int
    """The public port, on which anyone may subscribe."""
    private_port: int | None
    """A loopback port for the owner alone, who must get in even when Mosquitto's public port is full."""
    max_clients: int
    password: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)
    """The owner's password."""
    tables: Mapping[str, str] | None = field(default=None, repr=False)
    """In a hall, each table's id and password. A table may publish its own topics, through the public port."""
    owner: str = OWNER
    """The user name of whoever runs the broker: a table, or a hall's desk."""


def is_valid_login(config: BrokerConfig, username: str | None, password: str | None) -> bool:
    """Whether this is the owner's login, or that of a table in the hall."""
    wanted = config.password if username == config.owner else (config.tables or {}).get(username or "")
    return wanted is not None and hmac.compare_digest((password or "").encode(), wanted.encode())


def may_connect(config: BrokerConfig, username: str | None, password: str | None) -> bool:
    """A table's own broker lets a display give any name but the owner's. A hall refuses every wrong login."""
    checked = username == config.owner if config.tables is None else username is not None
    return not checked or is_valid_login(config, username, password)


def may_publish(config: BrokerConfig, username: str | None, password: str | None, topic: str) -> bool:
    return is_valid_login(config, username, password) and (
        username == config.owner or topic.startswith(f"{ROOT}/{username}/")
    )

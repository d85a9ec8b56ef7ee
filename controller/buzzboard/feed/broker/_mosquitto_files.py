"""Mosquitto's config, logins and access rules: for a table's own broker, and for a hall's. See mosquitto.conf(5)."""

import base64
import hashlib
import os
import shutil
import tempfile
from pathlib import Path

from buzzboard.feed.address import ROOT
from buzzboard.feed.broker._config import LOOPBACK, MAX_PACKET_BYTES, MAX_UNREAD_BYTES, BrokerConfig
from buzzboard.system.files import write_private
from buzzboard.system.native import unprivileged_user

HASH_ROUNDS = 101
"""Mosquitto's own default. The passwords are random, so there is nothing to guess."""
IN_MEMORY = "/dev/shm"
"""Files go here if possible, so that a full or stalled disk delays neither starting nor stopping."""
TABLE_LIMITS = {"max_queued_messages": 10_000, "max_queued_bytes": MAX_UNREAD_BYTES, "memory_limit": 128 << 20}
HALL_LIMITS = {"max_queued_messages": 50_000, "max_queued_bytes": 64 << 20, "memory_limit": 512 << 20}
"""A desk that starts is sent every table's retained results at once, and Mosquitto drops what does not fit."""
CONFIG_FILE = "mosquitto.conf"


def password_line(username: str, password: str) -> str:
    """As `mosquitto_passwd` writes it: PBKDF2 with SHA-512."""
    salt = os.urandom(12)
    digest = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, HASH_ROUNDS)
    return f"{username}:$7${HASH_ROUNDS}${base64.b64encode(salt).decode()}${base64.b64encode(digest).decode()}\n"


def mosquitto_files(config: BrokerConfig, folder: Path, user: str | None) -> dict[str, str]:
    """The text of each file, by its name in `folder`. Mosquitto runs as `user` if root starts it."""
    files = {CONFIG_FILE: _main_config(config, folder, user), **_logins_and_acl(config)}
    if config.private_port:
        files["private.passwords"] = password_line(config.owner, config.password)
        files["private.acl"] = _acl_for(config.owner, _owners_topics(config))
    return files


def write_files(config: BrokerConfig) -> Path:
    """Write Mosquitto's files into a new folder, which the caller must remove. Returns the config file's path."""
    user = _mosquittos_user()
    folder = Path(tempfile.mkdtemp(prefix="buzzboard-mqtt-", dir=IN_MEMORY if os.access(IN_MEMORY, os.W_OK) else None))
    try:
        for name, text in mosquitto_files(config, folder, user).items():
            # Mosquitto reads its config as root. Only in a hall does it reread it later, as `user`.
            write_private(folder / name, text, owner=None if name == CONFIG_FILE and config.tables is None else user)
        if user:
            folder.chmod(0o711)
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder / CONFIG_FILE


def rewrite_logins(config: BrokerConfig, folder: Path) -> None:
    for name, text in _logins_and_acl(config).items():
        write_private(folder / name, text, owner=_mosquittos_user())


def _mosquittos_user() -> str | None:
    return unprivileged_user("mosquitto", "nobody")


def _owners_topics(config: BrokerConfig) -> list[str]:
    return ["#"] if config.tables is None else ["+/assignment", "+/tournament"]


def _acl_for(username: str, may_publish: list[str]) -> str:
    writes = "".join(f"topic write {ROOT}/{topic}\n" for topic in may_publish)
    return f"\nuser {username}\ntopic read {ROOT}/#\n{writes}"


def _logins_and_acl(config: BrokerConfig) -> dict[str, str]:
    """The password and ACL files of the public port, where anyone may subscribe."""
    anyone = f"topic read {ROOT}/#\n"
    if config.tables is None:  # A display may give any name here, and only a `pattern` applies to named clients.
        return {"acl": f"{anyone}pattern read {ROOT}/#\n"}
    rules = [_acl_for(table, [f"{table}/#"]) for table in config.tables]
    logins = {config.owner: config.password, **config.tables}
    return {
        "acl": "".join([anyone, _acl_for(config.owner, _owners_topics(config)), *rules]),
        "passwords": "".join(password_line(name, password) for name, password in logins.items()),
    }


def _main_config(config: BrokerConfig, folder: Path, user: str | None) -> str:
    limits = TABLE_LIMITS if config.tables is None else HALL_LIMITS
    lines = [
        "per_listener_settings true",
        *([f"user {user}"] if user else []),
        "set_tcp_nodelay true",
        f"max_packet_size {MAX_PACKET_BYTES}",
        *(f"{name} {limit}" for name, limit in limits.items()),
        "# Nothing needs to persist: the tables and the desk say everything again when they reconnect.",
        "persistence false",
        "persistent_client_expiration 1h",
        f"listener {config.port} {config.host}",
        f"max_connections {config.most_clients}",
        "allow_anonymous true",
        f"acl_file {folder / 'acl'}",
        *([] if config.tables is None else [f"password_file {folder / 'passwords'}"]),
    ]
    if config.private_port:  # Buzzboard runs this one itself, and reads its log for the cause of a failure.
        lines += [
            f"listener {config.private_port} {LOOPBACK}",
            "allow_anonymous false",
            f"password_file {folder / 'private.passwords'}",
            f"acl_file {folder / 'private.acl'}",
            *("log_dest stderr", "log_type error", "log_timestamp false"),
        ]
    return "\n".join(lines) + "\n"

"""The config, the login and the access rules of a table's own Mosquitto. See mosquitto.conf(5)."""

import base64
import hashlib
import os
import shutil
import tempfile
from pathlib import Path

from buzzboard.feed.address import ROOT
from buzzboard.feed.broker._config import LOOPBACK, MAX_PACKET_BYTES, MAX_UNREAD_BYTES, OWNER, BrokerConfig
from buzzboard.system.files import write_private
from buzzboard.system.native import user_in_place_of_root

HASH_ROUNDS = 101
"""Mosquitto's own default. The passwords are random, so there is nothing to guess."""
IN_MEMORY = "/dev/shm"
"""Preferred, so that a full or stalled disk holds up neither a start nor an end."""
MAX_HEAP_BYTES = 128 << 20


def password_line(username: str, password: str) -> str:
    """As `mosquitto_passwd` writes it: PBKDF2 with SHA-512."""
    salt = os.urandom(12)
    digest = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, HASH_ROUNDS)
    return f"{username}:$7${HASH_ROUNDS}${base64.b64encode(salt).decode()}${base64.b64encode(digest).decode()}\n"


def write_files(terms: BrokerConfig) -> Path:
    """Into a new folder, which the caller must remove. Gives the config file."""
    user = _its_user()
    folder = Path(tempfile.mkdtemp(prefix="buzzboard-mqtt-", dir=IN_MEMORY if os.access(IN_MEMORY, os.W_OK) else None))
    files = {
        "mosquitto.conf": (f"user {user}\n" if user else "") + _config(terms, folder),
        "passwords": password_line(OWNER, terms.password),
        **_public_files(terms),
        "private.acl": f"user {OWNER}\ntopic readwrite {ROOT}/#\n",
    }
    try:
        for name, text in files.items():
            # It reads its config while it is still root, and again only in a hall, when a table comes or goes.
            write_private(
                folder / name, text, owner=None if name == "mosquitto.conf" and terms.tables is None else user
            )
        if user:
            folder.chmod(0o711)
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder / "mosquitto.conf"


def rewrite_logins(terms: BrokerConfig, folder: Path) -> None:
    for name, text in _public_files(terms).items():
        write_private(folder / name, text, owner=_its_user())


def _public_files(terms: BrokerConfig) -> dict[str, str]:
    # A topic line serves only clients that give no name. A pattern serves those that give any.
    anyone = f"topic read {ROOT}/#\npattern read {ROOT}/#\n"
    if terms.tables is None:
        return {"public.acl": anyone}
    return {
        "public.acl": anyone + "".join(f"user {table}\ntopic write {ROOT}/{table}/#\n" for table in terms.tables),
        "tables": "".join(password_line(table, password) for table, password in terms.tables.items()),
    }


def _its_user() -> str | None:
    """The one that Mosquitto would choose."""
    return user_in_place_of_root("mosquitto", "nobody")


def _config(terms: BrokerConfig, folder: Path) -> str:
    logins = "" if terms.tables is None else f"password_file {folder / 'tables'}\n"
    return f"""\
per_listener_settings true
log_dest stderr
log_type error
log_timestamp false
set_tcp_nodelay true
max_packet_size {MAX_PACKET_BYTES}
max_queued_bytes {MAX_UNREAD_BYTES}
max_queued_messages 10000
memory_limit {MAX_HEAP_BYTES}
persistence false
persistent_client_expiration 1h

listener {terms.port} {terms.host}
max_connections {terms.most_clients}
allow_anonymous true
acl_file {folder / "public.acl"}
{logins}
listener {terms.private_port} {LOOPBACK}
allow_anonymous false
password_file {folder / "passwords"}
acl_file {folder / "private.acl"}
"""

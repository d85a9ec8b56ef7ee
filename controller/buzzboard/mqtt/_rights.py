"""Who may come in to amqtt, and who may publish what. `_mosquitto_files` gives Mosquitto the same rules."""

import hmac

from buzzboard.mqtt._address import ROOT
from buzzboard.mqtt._terms import OWNER, Terms


def is_known(terms: Terms, username: str | None, password: str | None) -> bool:
    """Whether this is the owner's login, or that of a table in the hall."""
    wanted = terms.password if username == OWNER else (terms.tables or {}).get(username or "")
    return wanted is not None and hmac.compare_digest((password or "").encode(), wanted.encode())


def may_enter(terms: Terms, username: str | None, password: str | None) -> bool:
    """A table's own broker lets a display give any name but the owner's. A hall refuses every wrong login."""
    checked = username == OWNER if terms.tables is None else username is not None
    return not checked or is_known(terms, username, password)


def may_publish(terms: Terms, username: str | None, password: str | None, topic: str) -> bool:
    return is_known(terms, username, password) and (username == OWNER or topic.startswith(f"{ROOT}/{username}/"))

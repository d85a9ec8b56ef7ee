"""`buzzboard hall`: writes Mosquitto's files, a config file for each table and the arena, and the pairing cards."""

import getpass
import re
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from buzzboard.base import Malformed, Unavailable
from buzzboard.feed.address import Address
from buzzboard.feed.broker import BrokerConfig, mosquitto_files
from buzzboard.hall.broker import MAX_CLIENTS
from buzzboard.hall.cards import pairing_cards, printable_page
from buzzboard.system.files import read_toml, write_private

ARENA = "arena"


def set_up_hall(folder: Path, tables: int, broker: Address, listen: str, table_url: str, arena_url: str) -> list[str]:
    """Returns the pairing links. Secrets already in the folder are reused, so printed cards stay valid."""
    if "{table}" not in table_url:
        raise Malformed("--table-url must hold {table}, where each table's id goes")
    written = re.fullmatch(r"http://[A-Za-z0-9.-]+(?::([0-9]{1,5}))?/?", arena_url)
    if not written or not 0 < int(written[1] or 80) <= 65535:
        raise Malformed("--arena-url is written like http://192.168.8.2:8080, with a port from 1 to 65535")
    folder, names = folder.absolute(), [f"table{number}" for number in range(1, tables + 1)]
    try:
        passwords, tokens, files = {}, {}, {}
        for name in (*names, ARENA):
            passwords[name], tokens[name] = _secrets(folder / f"{name}.toml")
            url = str(broker).replace("://", f"://{name}:{passwords[name]}@")
            # With an explicit port the arena never falls back to another, so the cards stay right.
            own = f"port = {urlsplit(arena_url).port or 80}" if name == ARENA else f'table = "{name}"'
            files[f"{name}.toml"] = f'{own}\nhost = "{listen}"\nbroker = "{url}"\ntoken = "{tokens[name]}"\n'
        config = BrokerConfig(listen, broker.port, None, MAX_CLIENTS, passwords.pop(ARENA), passwords, owner=ARENA)
        origins = {name: (table_url.replace("{table}", name).rstrip("/"), tokens[name]) for name in names}
        cards = pairing_cards(origins, arena_url.rstrip("/"), tokens[ARENA])
        files |= mosquitto_files(config, folder, getpass.getuser()) | {"cards.html": printable_page(cards)}
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        for name, text in files.items():
            write_private(folder / name, text)
    except OSError as error:
        raise Unavailable("cannot_write", f"Cannot write to {folder}: {error.strerror}.") from None
    return [f"{name:<9} {card['link']}" for name, card in zip(tokens, cards, strict=False)]


def _secrets(config: Path) -> tuple[str, str]:
    old = read_toml(config) if config.exists() else {}
    password = urlsplit(str(old.get("broker", ""))).password
    return password or secrets.token_urlsafe(18), old.get("token") or secrets.token_urlsafe(16)

"""`buzzboard hall`: writes Mosquitto's files, a config file for each table and the arena, and the pairing cards."""

import getpass
import html
import re
import secrets
from pathlib import Path
from urllib.parse import urlsplit

import segno

from buzzboard.base import Malformed, Unavailable
from buzzboard.feed.address import ROOT, Address
from buzzboard.feed.broker import password_line
from buzzboard.system.files import read_toml, write_private
from buzzboard.web.pairing import pairing_link

ARENA = "arena"

_CARD_STYLE = """body { display: grid; grid-template-columns: 1fr 1fr; gap: 6mm; font-family: system-ui, sans-serif; }
section { padding: 5mm; border: 1px dashed; text-align: center; break-inside: avoid; }
h1, p { margin: 2mm; overflow-wrap: anywhere; } img { width: 45mm; } small { font-size: 8pt; }"""


def set_up_hall(folder: Path, tables: int, broker: Address, listen: str, table_url: str, arena_url: str) -> list[str]:
    """Gives the pairing links. Secrets that are already in the folder are kept, so printed cards stay good."""
    if "{table}" not in table_url:
        raise Malformed("--table-url must hold {table}, where each table's id goes")
    written = re.fullmatch(r"http://[A-Za-z0-9.-]+(?::([0-9]{1,5}))?/?", arena_url)
    if not written or not 0 < int(written[1] or 80) <= 65535:
        raise Malformed("--arena-url is written like http://192.168.8.2:8080, with a port from 1 to 65535")
    folder, names = folder.absolute(), [f"table{number}" for number in range(1, tables + 1)]
    links, passwords = {}, []
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        for name in (*names, ARENA):
            password, token = _secrets(folder / f"{name}.toml")
            passwords.append(password_line(name, password))
            url = str(broker).replace("://", f"://{name}:{password}@")
            # A port that is given never gives way to the next, so the cards stay true.
            own = f"port = {urlsplit(arena_url).port or 80}\n" if name == ARENA else f'table = "{name}"\n'
            write_private(folder / f"{name}.toml", f'{own}host = "{listen}"\nbroker = "{url}"\ntoken = "{token}"\n')
            origin, page = (arena_url, "/desk") if name == ARENA else (table_url.replace("{table}", name), "/console")
            links[name] = pairing_link(origin.rstrip("/"), page, token)
        write_private(folder / "passwords", "".join(passwords))
        write_private(folder / "acl", _acl(names))
        write_private(folder / "mosquitto.conf", _config(folder, listen, broker.port))
        write_private(folder / "cards.html", _cards(links, arena_url))
    except OSError as error:
        raise Unavailable("cannot_write", f"Cannot write to {folder}: {error.strerror}.") from None
    return [f"{name:<9} {link}" for name, link in links.items()]


def _secrets(config: Path) -> tuple[str, str]:
    old = read_toml(config) if config.exists() else {}
    password = urlsplit(str(old.get("broker", ""))).password
    return password or secrets.token_urlsafe(18), old.get("token") or secrets.token_urlsafe(16)


def _acl(tables: list[str]) -> str:
    rules = [f"# Anyone may listen.\ntopic read {ROOT}/#"]
    rules += [f"user {ARENA}\ntopic read {ROOT}/#\ntopic write {ROOT}/+/assignment\ntopic write {ROOT}/+/tournament"]
    rules += [f"user {table}\ntopic readwrite {ROOT}/{table}/#" for table in tables]
    return "\n\n".join(rules) + "\n"


def _config(folder: Path, listen: str, port: int) -> str:
    return f"""\
listener {port} {listen}
user {getpass.getuser()}
allow_anonymous true
password_file {folder / "passwords"}
acl_file {folder / "acl"}
set_tcp_nodelay true
max_packet_size 1048576
max_queued_messages 50000
# Nothing needs to persist: the tables and the arena say everything again when they reconnect.
persistence false
"""


def _cards(links: dict[str, str], arena_url: str) -> str:
    def card(title: str, advice: str, link: str) -> str:
        image = f'<img alt="QR code" src="{html.escape(segno.make(link).svg_data_uri())}">'
        return f"<section><h1>{title}</h1>{image}<p>{advice}</p><p><small>{html.escape(link)}</small></p></section>"

    cards = [
        card("Desk", "For the organiser only.", link)
        if name == ARENA
        else card(name, "Coaches: scan to keep the game.", link)
        for name, link in links.items()
    ]
    cards.append(card("Spectators", "Scan to follow every table.", f"{arena_url.rstrip('/')}/hall"))
    head = (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Pairing cards</title><style>{_CARD_STYLE}</style>'
    )
    return "\n".join([head, *cards, "</html>\n"])

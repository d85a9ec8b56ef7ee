"""A hall's pairing cards: one for each table, one for the desk, and one for spectators."""

import html
from collections.abc import Mapping

from typing_extensions import TypedDict

from buzzboard.web.pairing import pairing_link, qr_image

_STYLE = """body { display: grid; grid-template-columns: 1fr 1fr; gap: 6mm; font-family: system-ui, sans-serif; }
section { padding: 5mm; border: 1px dashed; text-align: center; break-inside: avoid; }
h1, p { margin: 2mm; overflow-wrap: anywhere; } img { width: 45mm; } small { font-size: 8pt; }"""


class PairingCard(TypedDict):
    title: str
    advice: str
    link: str
    qr: str


def pairing_cards(tables: Mapping[str, tuple[str, str]], desk_origin: str, desk_token: str) -> list[PairingCard]:
    """`tables` maps each table's id to its origin and its token."""
    cards = [
        (table, "Coaches: scan to keep the game.", pairing_link(origin, "/console", token))
        for table, (origin, token) in tables.items()
    ]
    cards.append(("Desk", "For the organizer only.", pairing_link(desk_origin, "/desk", desk_token)))
    cards.append(("Spectators", "Scan to follow every table.", f"{desk_origin}/hall"))
    return [PairingCard(title=title, advice=advice, link=link, qr=qr_image(link)) for title, advice, link in cards]


def printable_page(cards: list[PairingCard]) -> str:
    section = (
        '<section><h1>{title}</h1><img alt="QR code" src="{qr}"><p>{advice}</p><p><small>{link}</small></p></section>'
    )
    sections = [section.format_map({key: html.escape(str(text)) for key, text in card.items()}) for card in cards]
    head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Pairing cards</title><style>{_STYLE}</style>'
    return "\n".join([head, *sections, "</html>\n"])

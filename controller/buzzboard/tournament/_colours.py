"""A team's colour, from the words that a list has for it."""

import re

from colorzero.tables import NAMED_COLORS

from buzzboard.common import words

_TEAM_SHADES = {
    **{"red": "#c81e1e", "orange": "#c2410c", "yellow": "#facc15", "gold": "#d4a017", "green": "#15803d"},
    **{"blue": "#1d4ed8", "navy": "#0b2a6b", "navyblue": "#0b2a6b", "purple": "#6d28d9", "grey": "#6b7280"},
    **{"gray": "#6b7280", "brown": "#78350f", "maroon": "#7f1d1d", "burgundy": "#800020", "scarlet": "#d21f1b"},
    **{"cardinal": "#97233f", "pewter": "#696a6c", "charcoal": "#36454f", "cream": "#fffdd0", "copper": "#b87333"},
}
_NAMED: dict[str, str] = {**NAMED_COLORS, **_TEAM_SHADES}
"""The web's names, in the shades that teams wear where those differ."""


def colours_named(text: str) -> list[str]:
    """Each part of a text such as "Red/Pewter"."""
    return [part.strip() for part in re.split(r"(?i)[/,;&+]| and | with | - ", text) if words(part)]


def read_colour(text: str) -> str | None:
    """An unknown shade, such as "Honolulu blue", goes by its last word."""
    if code := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", text.lower()):
        return "#" + (code[1] or "".join(2 * digit for digit in code[2]))
    name = words(text).split()
    return next(filter(None, (_NAMED.get("".join(name[start:])) for start in range(len(name)))), None)

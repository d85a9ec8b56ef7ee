"""The number that says whether a table and a desk can read each other's messages.

A table sends it in `health`, and a desk in `tournament`. Fields may be added to any message without it changing, since
both sides ignore what they do not know. A new key in a ruleset does change it, because a table refuses rules that it
cannot play.
"""

from pydantic import StrictInt

from buzzboard.base import LenientModel

PROTOCOL = 1


class Numbered(LenientModel):
    protocol: StrictInt = 0
    """The hall's protocol, which must be the same at a table and its desk. Releases before 0.3.0 send none."""


def upgrade_advice(table: str, table_protocol: int, desk_protocol: int) -> str:
    older, newer = (table, "the desk") if table_protocol < desk_protocol else ("the desk", table)
    return f"Upgrade Buzzboard on {older}: it is too old to work with {newer}."

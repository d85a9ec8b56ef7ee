"""A team as a record keeps it. What a command may say of one is `TeamSheet`'s business."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Member:
    number: str
    name: str | None = None
    position: str | None = None


@dataclass(frozen=True, slots=True)
class Squad:
    name: str
    colour: str | None = None
    roster: tuple[Member, ...] = ()

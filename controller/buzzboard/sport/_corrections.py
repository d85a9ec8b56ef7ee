"""What every sport's correction shares: fields that are given or left alone, and the words that report them."""

from collections.abc import Callable
from typing import Literal, TypeVar

from buzzboard.common import Explanation
from buzzboard.sport._commands import Command, Side

T = TypeVar("T")


class Correction(Command):
    """A sport adds the fields that can be set right, each None unless it is given."""

    type: Literal["correct"]
    reason: Explanation

    def given(self) -> dict[str, object]:
        return self.model_dump(exclude_none=True, exclude=set(Correction.model_fields))

    def text(self, name_of: Callable[[Side], str], **phrases: str) -> str:
        """`phrases` are a sport's own words for some of its fields. An empty one is left out."""
        said = (phrases.get(field, _phrase(field, value, name_of)) for field, value in self.given().items())
        changes = ", ".join(filter(None, said))
        return f"Correction ({self.reason}): {changes}." if changes else f"Correction ({self.reason})."


def _phrase(field: str, value: object, name_of: Callable[[Side], str]) -> str:
    """Such as "Bears score 7", or "winner Lions"."""
    first, *rest = field.split("_")
    subject = " ".join([name_of(Side(first)) if first in list(Side) else first, *rest])
    if isinstance(value, Side):
        return f"{name_of(value)} have the ball" if field == "possession" else f"{subject} {name_of(value)}"
    if isinstance(value, bool):
        return subject if value else f"no {subject}"
    return f"{subject} {str(value).replace('_', ' ')}"


def given_or(given: T | None, otherwise: T) -> T:
    """Unlike `or`, this keeps a given 0 or False."""
    return otherwise if given is None else given

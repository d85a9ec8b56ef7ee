"""What every sport's correction shares: fields that are given or left alone, and the words that report them."""

from typing import Literal, TypeVar

from buzzboard.common import Explanation
from buzzboard.sport._commands import Command

T = TypeVar("T")


class Correction(Command):
    """A sport adds the fields that can be set right, each None unless it is given."""

    type: Literal["correct"]
    reason: Explanation

    def given(self) -> dict[str, object]:
        return self.model_dump(exclude_none=True, exclude=set(Correction.model_fields))

    def text(self) -> str:
        changes = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in self.given().items())
        return f"Correction ({self.reason}): {changes}." if changes else f"Correction ({self.reason})."


def given_or(given: T | None, otherwise: T) -> T:
    """Unlike `or`, this keeps a given 0 or False."""
    return otherwise if given is None else given

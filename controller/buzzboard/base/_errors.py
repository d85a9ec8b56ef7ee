"""The errors that users see, and the doctor's findings. Each error has a stable code, and a message naming the cause.

The message is exact, for programs and for whoever edits a file. A page shows `plain` instead, which differs from it
wherever the message has a key, a flag or the system's own words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NotRequired

from typing_extensions import TypedDict


class Complaint(TypedDict):
    """What is wrong with one field. `plain` reads on from the field's label. With no `field`, it stands alone."""

    field: str
    plain: str


class Cause(TypedDict):
    code: str
    message: str
    plain: str
    fields: NotRequired[list[Complaint]]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


class BuzzboardError(Exception):
    def __init__(self, code: str, message: str, *, plain: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.plain = plain or message

    def as_json(self) -> Cause:
        return {"code": self.code, "message": self.message, "plain": self.plain}

    def __reduce__(self) -> tuple[Any, ...]:
        """By default pickle calls the constructor with the message alone, and the subclasses take other arguments."""
        return type(self).__new__, (type(self), self.message), self.__dict__


class Malformed(BuzzboardError):
    """The input could not be understood."""

    def __init__(self, message: str, *, plain: str | None = None, fields: Sequence[Complaint] = ()) -> None:
        super().__init__("malformed", message, plain=plain or sentence(message))
        self.fields = fields

    def as_json(self) -> Cause:
        cause = super().as_json()
        if self.fields:
            cause["fields"] = list(self.fields)
        return cause


class TooLarge(BuzzboardError):
    def __init__(self, what: str, limit_bytes: int) -> None:
        kilobytes = limit_bytes // 1024
        size = f"{kilobytes} KB" if kilobytes < 1024 else f"{kilobytes / 1024:g} MB"
        plain = f"That is too large. The most that the table can take is {size}."
        super().__init__("too_large", f"{what} is larger than the limit of {kilobytes} KiB", plain=plain)


class TooCostly(BuzzboardError):
    """The input is small enough, but reading it would take too much time or memory."""

    def __init__(self, message: str) -> None:
        super().__init__("too_large", message)


class Refusal(BuzzboardError):
    """The input was understood, and is not allowed now. Nothing has changed."""

    def __init__(self, code: str, message: str, *, overridable: bool = False, plain: str | None = None) -> None:
        super().__init__(code, message, plain=plain)
        self.overridable = overridable


class NotFound(BuzzboardError):
    def __init__(self, message: str, *, plain: str | None = None) -> None:
        super().__init__("not_found", message, plain=plain)


class Unavailable(BuzzboardError):
    """A disk, a port or a device has failed."""


class Level(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "FAIL"


@dataclass(frozen=True, slots=True)
class Finding:
    part: str
    level: Level
    text: str
    mend: str = ""

    def __str__(self) -> str:
        return f"{self.level:<5} {self.part}: {self.text}" + (f"\n      {self.mend}" if self.mend else "")

"""The failures that are a user's to hear about. Each has a stable code and a message that names the cause."""

from typing import Any


class BuzzboardError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle would call the subclass with the message alone, whatever it takes."""
        return type(self).__new__, (type(self), self.message), self.__dict__


class Malformed(BuzzboardError):
    """The input could not be understood."""

    def __init__(self, message: str) -> None:
        super().__init__("malformed", message)


class TooLarge(BuzzboardError):
    def __init__(self, what: str, limit_bytes: int) -> None:
        super().__init__("too_large", f"{what} is larger than the limit of {limit_bytes // 1024} KiB")


class TooCostly(BuzzboardError):
    """The input is small enough, but reading it would take too much time or memory."""

    def __init__(self, message: str) -> None:
        super().__init__("too_large", message)


class Refusal(BuzzboardError):
    """The input was understood, and is not allowed now. Nothing has changed."""

    def __init__(self, code: str, message: str, *, overridable: bool = False) -> None:
        super().__init__(code, message)
        self.overridable = overridable


class NotFound(BuzzboardError):
    def __init__(self, message: str) -> None:
        super().__init__("not_found", message)


class Unavailable(BuzzboardError):
    """A disk, a port or a device has failed us."""

"""What an exported file says of itself."""

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from buzzboard import __version__
from buzzboard.base._messages import Model

EXPORT_FORMAT = 1
"""Raise it if an export ever comes to mean something else. A file that names no format is of the first."""


def _known(number: int) -> int:
    if number > EXPORT_FORMAT:
        raise ValueError(f"is {number}, and this Buzzboard reads up to {EXPORT_FORMAT}. Upgrade")
    return number


class ExportedBy(Model):
    """The release whose rules made a file, and the file's format."""

    buzzboard: Annotated[str, StringConstraints(max_length=40)]
    format: Annotated[int, Field(strict=True, ge=1), AfterValidator(_known)]


def exported_by() -> ExportedBy:
    return ExportedBy(buzzboard=__version__, format=EXPORT_FORMAT)

"""A team's logo: a small PNG or JPEG, known by a digest of its bytes. Only its headers are read, never its pixels."""

import base64
import hashlib
import struct
from dataclasses import dataclass
from typing import Annotated

from pydantic import StringConstraints

from buzzboard.base._errors import Malformed, TooLarge

MAX_LOGO_BYTES = 40 * 1024
"""A logo, in base64, must fit in one message of the feed."""
MAX_LOGO_PIXELS = 1024
"""The limit on width and on height. A small file can hold a picture that would fill a television's memory."""
LogoId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{20}$")]

_PNG_START, _PNG_END = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"IEND\xaeB`\x82"
_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)
"""The markers of the kinds of JPEG that browsers show."""


@dataclass(frozen=True, slots=True)
class Logo:
    media_type: str
    base64: str

    @property
    def content(self) -> bytes:
        return base64.b64decode(self.base64)

    @property
    def id(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:20]


def read_logo(data: bytes) -> Logo:
    if len(data) > MAX_LOGO_BYTES:
        raise TooLarge("the logo", MAX_LOGO_BYTES)
    if not data.startswith((_PNG_START, _JPEG_START)):
        raise Malformed("a logo must be a PNG or a JPEG picture")
    is_png = data.startswith(_PNG_START)
    size = _png_size(data) if is_png else _jpeg_size(data)
    if not size or min(size) == 0:
        raise Malformed("that picture is cut short or damaged")
    if max(size) > MAX_LOGO_PIXELS:
        raise Malformed(f"that picture is {size[0]} by {size[1]} pixels, and a logo may be {MAX_LOGO_PIXELS} at most")
    return Logo("image/png" if is_png else "image/jpeg", base64.b64encode(data).decode())


def logo_from_base64(text: str) -> Logo:
    try:
        return read_logo(base64.b64decode(text, validate=True))
    except ValueError:
        raise Malformed("the logo is damaged") from None


def _png_size(data: bytes) -> tuple[int, int] | None:
    return struct.unpack_from(">II", data, len(_PNG_START)) if _PNG_END in data else None


def _jpeg_size(data: bytes) -> tuple[int, int] | None:
    """Each segment is 0xFF, a marker and a length. A frame's then has its precision, height and width."""
    at = 2
    while at + 9 <= len(data) and data[at] == 0xFF:
        if data[at + 1] in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 5)
            return (width, height) if _JPEG_END in data[at:] else None
        at += 1 if data[at + 1] == 0xFF else 2 + struct.unpack_from(">H", data, at + 2)[0]
    return None

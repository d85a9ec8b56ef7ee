"""Text as editors and spreadsheets save them."""

import codecs
import re

from buzzboard.base._errors import Malformed

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def unicode_encoding(start: bytes) -> str:
    """The Unicode encoding that a file's first bytes point to."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # UTF-16 without a mark: Latin text has a zero in every other byte.
    sample = start[:64]
    for zeros, encoding in ((sample[1::2], "utf-16-le"), (sample[0::2], "utf-16-be")):
        if zeros and zeros.count(0) > len(zeros) * 0.7:
            return encoding
    return "utf-8"


def decode(data: bytes) -> str:
    """Bytes as text, with every line ending turned into a line feed."""
    try:
        text = data.decode(unicode_encoding(data))
    except UnicodeDecodeError:
        text = _decode_legacy(data)
    if "\0" in text:
        raise Malformed("this is not a text file")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _decode_legacy(data: bytes) -> str:
    """Western code pages differ in a few letters, too few for statistics: take the one whose words look like words."""
    western = min((data.decode(page, "replace") for page in ("cp1252", "mac_roman", "cp850")), key=_oddness)
    if not re.search(r"[^\x00-\x7f]{4}", western):
        return western
    from charset_normalizer import from_bytes  # Slow to import, and only other alphabets need it.

    guess = from_bytes(data).best()
    return western if guess is None else str(guess)


def _oddness(text: str) -> int:
    """Count what a right decoding would seldom give: symbols, rare letters, and capitals in mid-word."""
    unusual = re.findall(r"[^\x00-\x7fÀ-ÖØ-öø-ÿ\xa0\u2013\u2014\u2018\u2019\u201c\u201d°ºª€£]", text)
    return len(unusual) + len(re.findall(r"[a-z][À-ÖØ-Þ]|[a-z][\u2013\u2014\u201c][a-z]", text))

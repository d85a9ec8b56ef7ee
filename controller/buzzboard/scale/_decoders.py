"""Each maker's lines. A line is a weight only if the whole of it matches: a tare or a serial number has digits too."""

import re

from buzzboard.scale.reading import BUSY, NUMBER, OTHER, OVERLOAD, UNDERLOAD, UNIT, Reading, ReadingKind, error, weight

_FAULT = re.compile(r"\b(?:err|error|app\.err|dis\.err|prt\.err)(?![a-z])", re.IGNORECASE)
_STATUS = r"(?:SD|[A-SU-Z])"
"""What it means differs by maker, so it is passed over. But T marks a tare or a total."""
_PLAIN = re.compile(rf"(?:{_STATUS}(?=[ *?+-]) *)?(?:[*?] *)?{NUMBER} *{UNIT}(?: +(?P<after>{_STATUS})| *[*?])?")
_UNIT_IF_STABLE = re.compile(rf"{NUMBER}(?: +{UNIT})?")
_HEADED = re.compile(rf"(?P<head>ST|US)[,;](?:(?:GS|NT)[,; ])? *{NUMBER}[,;]? *{UNIT}")
_SICS = re.compile(rf"S (?P<head>[SD]) +{NUMBER} +{UNIT}")
_OHAUS = re.compile(rf"{NUMBER} *{UNIT} *(?P<moving>\?)?(?P<legend>(?: *[A-Z0-9:]+)?(?: +[A-Z0-9:]+){{0,3}})")
_OHAUS_WEIGHT_LEGEND = re.compile(r"NET|N|G|B|GROSS|WET|WT|[0-9]{2}:[0-9]{2}:[0-9]{2}")
_SICS_ZERO_REFUSALS = {
    "Z I": "The scale did not zero: it was busy, or the pan did not keep still. Try again.",
    "Z +": "The scale did not zero: there is too much on the pan.",
    "Z -": "The scale did not zero: it reads under its range. Is the pan in place?",
}


def _beyond_range(line: str) -> Reading:
    return UNDERLOAD if "-" in line else OVERLOAD


def _worded(line: str) -> Reading:
    """The states that displays spell out."""
    word = line.strip("=- ").lower()
    if word in ("overload", "over load", "ol", "o-ld"):
        return OVERLOAD
    if word in ("underload", "under load", "ul"):
        return UNDERLOAD
    return error(line) if _FAULT.search(line) else OTHER


def plain(line: str) -> Reading:
    if match := _PLAIN.fullmatch(line):
        # After the weight, E is how Kern's balances say that the number is not to be relied on.
        return error(line) if match["after"] == "E" else weight(match, None)
    return _beyond_range(line) if "~~~" in line else _worded(line)


def a_and_d(line: str) -> Reading:
    if match := _HEADED.fullmatch(line):
        return weight(match, match["head"] == "ST")
    if line.startswith(("OL,", "OL;")):
        return _beyond_range(line)
    if line.startswith("UL,"):
        return UNDERLOAD
    if line == "EC,E02":
        return BUSY
    return error(line) if line.startswith("EC,") else OTHER


def mt_sics(line: str) -> Reading:
    if match := _SICS.fullmatch(line):
        return weight(match, match["head"] == "S")
    if line in ("S +", "S -"):
        return _beyond_range(line)
    if line == "S I":
        return BUSY
    if line == "Z A":
        return Reading(ReadingKind.OTHER, answers="ZERO")
    if line in _SICS_ZERO_REFUSALS:
        return Reading(ReadingKind.ERROR, note=_SICS_ZERO_REFUSALS[line], answers="ZERO")
    refused = re.fullmatch(r"E[STL]|[A-Z][A-Z0-9]{0,3} [IL+-]", line)
    return error(line) if refused or _FAULT.search(line) else OTHER


def ohaus(line: str) -> Reading:
    if match := _OHAUS.fullmatch(line):
        # Any other legend marks a tare, a total or the like.
        is_weight = all(_OHAUS_WEIGHT_LEGEND.fullmatch(word) for word in match["legend"].split())
        return weight(match, not match["moving"]) if is_weight else OTHER
    if match := re.match(r"err(?:or)? *8\.([34])\b", line, re.IGNORECASE):
        return OVERLOAD if match[1] == "3" else UNDERLOAD
    return error(line) if line == "ES" else _worded(line)


def kern(line: str) -> Reading:
    """Kern has three families of line, and none can be taken for another."""
    for family in (mt_sics, a_and_d):
        if (reading := family(line)) is not OTHER:
            return reading
    return _unit_if_stable(line.removeprefix("M").lstrip()) or _worded(line)


def sbi(line: str) -> Reading:
    # A printer's line brackets the digit that is not verified.
    body = re.sub(r"\[([0-9])\] *", r"\1 ", re.sub(r"^(?:N|G|G#|Stat) +", "", line)).strip()
    if body in ("H", "HH", "High"):
        return OVERLOAD
    if body in ("L", "LL", "Low"):
        return UNDERLOAD
    return (None if line.startswith("Stat") else _unit_if_stable(body)) or _worded(body)


def _unit_if_stable(line: str) -> Reading | None:
    match = _UNIT_IF_STABLE.fullmatch(line)
    return weight(match, True) if match else None

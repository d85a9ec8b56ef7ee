"""Saved rulesets as records. These are for the journal's thread."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count

from buzzboard.common import Json, StoredType, name_key, read_as
from buzzboard.records import JournalHistory, Kind, Record

RULESET = "ruleset"
MAX_RULESETS = 50
MAX_RECORDS = 60
"""With those that were removed. Past this, a new ruleset takes the record of the one that was removed longest ago."""
MAX_RULESET_BYTES = 16 * 1024
"""As JSON. A match's rules and both its rosters travel in one message."""


@dataclass(frozen=True, slots=True)
class SavedRuleset:
    """Values are kept as a file has them, and not as models. So a key that a later release adds needs no upgrade."""

    name: str
    values: Json
    copied_from: str
    copied_values: Json
    """As they were then. That ruleset may since have been changed or removed."""
    removed: bool = False


@dataclass(frozen=True, slots=True)
class Shelved:
    record_id: str
    revision: int
    ruleset: SavedRuleset


def _summarise(record: Record[SavedRuleset]) -> Shelved:
    return Shelved(record.id, record.revision, record.state)


RULESET_KIND = Kind(
    RULESET, RULESET, StoredType(SavedRuleset), lambda saved: f"The ruleset {saved.name}", _summarise, (Shelved,)
)


@dataclass(frozen=True, slots=True)
class Contents:
    """Each has the most recently changed first."""

    saved: list[Shelved] = field(default_factory=list)
    removed: list[Shelved] = field(default_factory=list)


def called(name: str, among: Iterable[Shelved]) -> Shelved | None:
    return next((it for it in among if name_key(it.ruleset.name) == name_key(name)), None)


def read_contents(history: JournalHistory, unchangeable: Iterable[str]) -> Contents:
    """A file or a later release may have taken a name since it was saved. The saved one then gets a number."""
    everything = [read_as(Shelved, summary.value) for summary in history.summaries(RULESET, MAX_RECORDS)]
    reserved = {name_key(name) for name in unchangeable}
    taken = reserved | {name_key(it.ruleset.name) for it in everything}
    contents = Contents()
    for shelved in everything:
        name = shelved.ruleset.name
        if name_key(name) in reserved:
            name = next(it for number in count(2) if name_key(it := f"{name[:74]} ({number})") not in taken)
            taken.add(name_key(name))
        listed = replace(shelved, ruleset=replace(shelved.ruleset, name=name))
        (contents.removed if shelved.ruleset.removed else contents.saved).append(listed)
    return contents

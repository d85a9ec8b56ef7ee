"""The recorded shape of each stored type. `python -m tests.store.records.shapes` records the new ones."""

import dataclasses
import importlib
import json
import sys
from pathlib import Path
from typing import get_args, get_type_hints

from buzzboard.base import shape_of
from buzzboard.hall.protocol import PROTOCOL
from buzzboard.league.storage import AppliedFacts
from buzzboard.program import RECORD_TYPES
from buzzboard.rulesets.ruleset import Ruleset
from buzzboard.sports.registry import SPORTS
from buzzboard.store.journal import NoteType

RECORDED = Path(__file__).parents[2] / "data/shapes"


def note_types():
    """Those of every module that the programs load, by their prefixes."""
    for program in ("table", "arena"):
        importlib.import_module(f"buzzboard.{program}")
    modules = [module for name, module in sys.modules.items() if name.startswith("buzzboard.")]
    return {it.prefix: it for module in modules for it in vars(module).values() if isinstance(it, NoteType)}


def versioned():
    stored = {name: kind.stored for name, kind in RECORD_TYPES.by_name.items()}
    stored |= {f"note-{prefix.rstrip('_:')}": note.stored for prefix, note in sorted(note_types().items())}
    return {f"{name}-{it.version}": shape_of(it.type) for name, it in stored.items()}


def protocol_shape():
    return {name: shape_of(Ruleset)[name] for name in ("football", "inspection")}


def growing():
    """What is read back without a version: the sports' events, and the facts reported to a tournament."""
    kinds = {
        f"{sport_name} event {name}": kind
        for sport_name, sport in SPORTS.items()
        for kind in sport.event_types
        for name in get_args(get_type_hints(kind)["type"])
    }
    facts = get_args(get_args(get_type_hints(AppliedFacts)["facts"])[0])
    return kinds | {f"fact {number}": kind for number, kind in enumerate(facts, 1)}


def growing_shape(kind):
    return {name: shape for name, shape in shape_of(kind).items() if name != "type"}


def optional_fields(kind):
    missing = dataclasses.MISSING
    return {it.name for it in dataclasses.fields(kind) if (it.default, it.default_factory) != (missing, missing)}


def recorded(name):
    return json.loads(path.read_text()) if (path := RECORDED / f"{name}.json").exists() else None


def record(name, shape):
    (RECORDED / f"{name}.json").write_text(json.dumps(shape, indent=1) + "\n")


if __name__ == "__main__":
    RECORDED.mkdir(exist_ok=True)
    for name, shape in (versioned() | {f"protocol-{PROTOCOL}": protocol_shape()}).items():
        if recorded(name) is None:
            record(name, shape)
    record("growing", {name: growing_shape(kind) for name, kind in growing().items()} | (recorded("growing") or {}))

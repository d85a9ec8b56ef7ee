"""The Rules page's form, drawn from the rules' own definitions, and what is wrong with each value in it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from typing_extensions import TypedDict

from buzzboard.base import Complaint, Json, complaint
from buzzboard.rulesets.ruleset import Ruleset, built_in, merged

RuleKind = Literal["group", "list", "row", "switch", "choice", "whole", "number", "decimal", "text"]
MAX_PROBLEMS = 200
_KEY = re.compile(r"[a-z_]+(?:\.[a-z_]+)*")
_KINDS: dict[str, RuleKind] = {"boolean": "switch", "integer": "whole", "number": "number", "string": "text"}


class RuleChoice(TypedDict):
    value: str | int
    words: str


class RuleCondition(TypedDict):
    key: str
    """The full dotted key."""
    values: list[str | int | bool]


class RuleField(TypedDict):
    """A value, or a group of them. A `row` is a list of a fixed length, and a `decimal` travels as text."""

    key: str
    """The key within its group, or the index in its row. Empty for the item of a list."""
    title: str
    description: str
    kind: RuleKind
    least: float | None
    most: float | None
    """The limits on the value, or for a list on its number of items."""
    default: str | int | bool | None
    """The initial value, when an item is added to a list."""
    choices: list[RuleChoice]
    when: list[RuleCondition]
    """The field applies only while each of these keys has one of its listed values."""
    parts: "list[RuleField]"
    """The fields of a group or a row. A list has one part, which describes its items."""


@cache
def form() -> RuleField:
    schema = Ruleset.model_json_schema()
    return _field((), schema, schema["$defs"])


def fields_of(group: RuleField, prefix: str = "") -> Iterator[tuple[str, RuleField]]:
    """Each group and value within a group, by its dotted key. A list is one value."""
    for part in group["parts"]:
        yield prefix + part["key"], part
        if part["kind"] == "group":
            yield from fields_of(part, f"{prefix}{part['key']}.")


def _field(path: tuple[str, ...], own: Json, definitions: Json) -> RuleField:
    schema = definitions[own["$ref"].rpartition("/")[2]] | own if "$ref" in own else own
    kind, parts = _kind_and_parts(schema)
    limits = schema["anyOf"][0] if kind == "decimal" else schema
    labels = schema.get("labels", {})
    return RuleField(
        key=path[-1] if path else "",
        title=schema.get("title", ""),
        description=" ".join(own.get("description", "").split()),
        kind=kind,
        least=limits.get("minimum", limits.get("minItems")),
        most=limits.get("maximum", limits.get("maxItems")),
        default=None if parts else own.get("default"),
        choices=[RuleChoice(value=it, words=labels.get(str(it), _in_words(it))) for it in schema.get("enum", ())],
        when=[RuleCondition(key=f"{path[0]}.{key}", values=values) for key, values in own.get("when", {}).items()],
        parts=[_field((*path, key), part, definitions) for key, part in parts.items()],
    )


def _kind_and_parts(schema: Json) -> tuple[RuleKind, dict[str, Json]]:
    """Raises `KeyError` for a type that the form has no control for."""
    if "properties" in schema:
        return "group", schema["properties"]
    if "prefixItems" in schema:
        return "row", {str(place): part for place, part in enumerate(schema["prefixItems"])}
    if "items" in schema:
        return "list", {"": schema["items"]}
    if "enum" in schema:
        return "choice", {}
    if [it.get("type") for it in schema.get("anyOf", ())] == ["number", "string"]:
        return "decimal", {}
    return _KINDS[schema["type"]], {}


def _in_words(value: object) -> str:
    return str(value).replace("_", " ").capitalize()


def problems(overrides: Json) -> list[Complaint]:
    """The invalid values. Each `plain` is a full sentence. Each `field` is a dotted key, with any list index in it."""
    try:
        Ruleset.model_validate(merged(built_in().model_dump(), overrides))
    except ValidationError as error:
        found: dict[str, str] = {}
        for problem in error.errors(include_url=False)[:MAX_PROBLEMS]:
            for field, words in _messages_by_field(problem).items():
                # Pydantic also calls a list too short once it has rejected one of its items. Skip that.
                if not any(known.startswith(f"{field}.") for known in found):
                    found.setdefault(field, words)
        return [Complaint(field=field, plain=words) for field, words in found.items()]
    return []


def _messages_by_field(problem: ErrorDetails) -> dict[str, str]:
    """A group's validator names the keys that conflict. Each gets the message, with titles in place of keys."""
    fields, found = dict(fields_of(form())), complaint(problem)
    place, words = found["field"], found["plain"].removesuffix(".")
    if place not in fields or fields[place]["kind"] != "group":
        return {place: f"This {words}."}
    named = []

    def title(word: re.Match[str]) -> str:
        key = f"{place}.{word[0]}"
        is_only_a_word = word[0].isalpha() and words[: word.start()] != "has "
        if key not in fields or is_only_a_word:
            return word[0]
        named.append(key)
        return f"“{fields[key]['title']}”"

    sentence = f"This ruleset {_KEY.sub(title, words)}."
    return dict.fromkeys(named or [place], sentence)

"""The form in which a ruleset is edited, drawn from the rules' own definitions."""

from collections.abc import Iterator
from functools import cache
from typing import Literal

from typing_extensions import TypedDict

from buzzboard.common import Json
from buzzboard.rulesets._ruleset import Ruleset

RuleKind = Literal["group", "list", "row", "switch", "choice", "whole", "number", "decimal", "text"]
_KINDS: dict[str, RuleKind] = {"boolean": "switch", "integer": "whole", "number": "number", "string": "text"}


class RuleChoice(TypedDict):
    value: str | int
    words: str


class RuleCondition(TypedDict):
    key: str
    """In full, with dots."""
    values: list[str | int | bool]


class RuleField(TypedDict):
    """A value, or a group of them. A `row` is a list of a fixed length, and a `decimal` travels as text."""

    key: str
    """Within its group, or its place in its row. The item of a list has none."""
    title: str
    description: str
    kind: RuleKind
    least: float | None
    most: float | None
    """Of a list, these count its items."""
    default: str | int | bool | None
    """What it starts as in a list's new item."""
    choices: list[RuleChoice]
    when: list[RuleCondition]
    """It matters only while each of these keys has one of its values."""
    parts: "list[RuleField]"
    """Of a list, the one part is its item."""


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

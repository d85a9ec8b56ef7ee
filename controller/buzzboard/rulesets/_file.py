"""Writes a ruleset as the TOML that `--rules` reads."""

import textwrap
from decimal import Decimal
from typing import Any

import tomlkit
from tomlkit.items import Table

from buzzboard.base import Json
from buzzboard.rulesets._form import RuleField, form
from buzzboard.rulesets.ruleset import Ruleset

WIDTH = 100
HEADING = "A Buzzboard ruleset. Import it on the Rules page, or start a table with --rules and this file."


def ruleset_file(ruleset: Ruleset) -> bytes:
    """Writes every key, with its explanation, so that the file does not depend on the defaults of its reader."""
    document = tomlkit.document()
    document.add(tomlkit.comment(HEADING))
    _write(document, form(), ruleset.model_dump(mode="json"))
    return tomlkit.dumps(document).encode()


def _write(table: Table | tomlkit.TOMLDocument, group: RuleField, values: Json) -> None:
    for field in sorted(group["parts"], key=lambda it: it["kind"] == "group"):  # TOML has a section's values first.
        key = field["key"]
        if field["kind"] == "group":
            section = tomlkit.table(is_super_table=False)
            _explain(section, field)
            _write(section, field, values[key])
            table.add(key, section)
        else:
            table.add(tomlkit.nl())
            _explain(table, field)
            table.add(key, _value(field, values[key]))


def _explain(table: Table | tomlkit.TOMLDocument, field: RuleField) -> None:
    item = field["parts"][0] if field["kind"] == "list" else field
    lines = [f"{field['title']}. {field['description']}{_choices(item)}"]
    if item["kind"] == "group" and item is not field:
        lines += [f"{part['key']}: {part['description']}{_choices(part)}" for part in item["parts"]]
    for line in (wrapped for text in lines for wrapped in textwrap.wrap(text, WIDTH)):
        table.add(tomlkit.comment(line))


def _choices(field: RuleField) -> str:
    names = [f'"{it["value"]}"' if isinstance(it["value"], str) else str(it["value"]) for it in field["choices"]]
    return f" Choose from {', '.join(names)}." if names else ""


def _value(field: RuleField, value: Any) -> Any:
    if field["kind"] == "decimal":
        number = float(value) if "." in value or "E" in value else int(value)
        return number if Decimal(repr(number)) == Decimal(value) else value  # Text keeps the digits that a float drops.
    if field["kind"] == "group":
        table = tomlkit.inline_table()
        table.update({part["key"]: _value(part, value[part["key"]]) for part in field["parts"]})
        return table
    if field["kind"] == "list":
        (item,), items = field["parts"], tomlkit.array()
        items.extend(_value(item, each) for each in value)
        return items.multiline(item["kind"] == "group" and bool(value))
    return value

"""Writes the TypeScript declarations that the pages import as `#server`. With `--check`, fails if they are stale.

The routes, the sockets and the sports are gathered into one JSON Schema, which json-schema-to-typescript translates.
The schemas are drawn afresh from the Python types, so a stale `openapi.json` hides nothing.
"""

import json
import subprocess
import sys
from pathlib import Path

from buzzboard.base import Json
from docs.source import live, schemas

ROOT = Path(__file__).parents[2]
DECLARATIONS = ROOT / "docs/page-types.d.ts"
TRANSLATOR = [
    ROOT / "node_modules/.bin/json2ts",
    "--bannerComment=// What the server takes and sends, for the pages. `make docs` writes this from the Python types.",
    "--no-additionalProperties",
    "--ignoreMinAndMaxItems",
    "--unreachableDefinitions",
]
NOTHING = {"tsType": "Record<string, never>"}


def record(fields: dict[str, Json]) -> Json:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def body(part: Json) -> Json:
    """The schema of a request or a response. Whatever is not JSON is a file."""
    media = part["content"].get("application/json")
    return media["schema"] if media else {"tsType": "Blob"}


def route(operation: Json) -> Json:
    parameters = operation["parameters"]
    required = [parameter["name"] for parameter in parameters if parameter.get("required")]
    request = operation.get("requestBody")
    by_name = record({it["name"]: it["schema"] for it in parameters}) | {"required": required}
    return record(
        {
            "parameters": by_name if parameters else NOTHING,
            "takes": body(request) if request else NOTHING,
            "gives": body(operation["responses"]["200"]),
        }
    )


def routes(openapi: Json, method: str) -> Json:
    return record({path: route(methods[method]) for path, methods in openapi["paths"].items() if method in methods})


def messages(topics: dict[str, Json]) -> Json:
    """A socket's messages, as a union that the topic tells apart."""

    def name(topic: str) -> Json:
        return {"tsType": f"`{topic.replace('+', '${string}')}`"} if "+" in topic else {"const": topic}

    return {"anyOf": [record({"topic": name(topic), "data": data}) for topic, data in topics.items()]}


def adapted(schema: Json, definitions: dict[str, Json]) -> Json:
    """A schema in the form that the translator reads best. Its own `$defs` move to `definitions`."""
    for name, definition in schema.get("$defs", {}).items():
        adapted_definition = adapted(definition, definitions)
        if definitions.setdefault(name, adapted_definition) != adapted_definition:
            sys.exit(f"Two different types that reach the pages are called {name}. Rename one.")
    if "$ref" in schema:
        # With anything beside it, a reference would be declared again under a new name.
        return {"$ref": schema["$ref"].replace("/components/schemas/", "/$defs/")}

    result = {key: value for key, value in schema.items() if key not in ("$defs", "$schema", "title", "default")}
    if "properties" in result:
        # The feed's schemas leave room for later fields, and that room would admit any misspelling.
        result["additionalProperties"] = False
        result["properties"] = {name: adapted(field, definitions) for name, field in result["properties"].items()}
    for key in ("items", "additionalProperties"):
        if isinstance(result.get(key), dict):
            result[key] = adapted(result[key], definitions)
    for key in ("allOf", "anyOf", "oneOf", "prefixItems"):
        if key in result:
            result[key] = [adapted(part, definitions) for part in result[key]]
    if "prefixItems" in result:
        result["items"] = result.pop("prefixItems")
    if keys := result.pop("propertyNames", {}).get("enum"):
        result |= record(dict.fromkeys(keys, result["additionalProperties"])) | {"required": []}
    return result


def server_schema() -> Json:
    documents = schemas.files()
    openapi = documents.pop("openapi.json")
    live.sharpen(openapi)
    feed = {Path(name).stem: schema for name, schema in documents.items()}
    server = record(
        {
            "get": routes(openapi, "get"),
            "post": routes(openapi, "post"),
            "live": record({path: messages(topics) for path, topics in live.sockets(feed).items()}),
            "sports": record({name: record(parts) for name, parts in live.sports().items()}),
        }
    )
    definitions: dict[str, Json] = {}
    server = adapted(server | {"$defs": openapi["components"]["schemas"]}, definitions)
    return server | {"title": "Server", "$defs": dict(sorted(definitions.items()))}


def declarations() -> str:
    schema = json.dumps(server_schema())
    return subprocess.run(TRANSLATOR, input=schema, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


if __name__ == "__main__":
    if "--check" not in sys.argv:
        DECLARATIONS.write_text(declarations(), encoding="utf-8")
    elif DECLARATIONS.read_text(encoding="utf-8") != declarations():
        sys.exit(f"{DECLARATIONS.relative_to(ROOT)} no longer matches the Python types. Run: make docs")

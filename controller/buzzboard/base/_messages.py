"""JSON in and out, and validation. An error names the exact key, and also says what is wrong in words for a form."""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar, get_args

import pydantic_core
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from buzzboard import __version__
from buzzboard.base._errors import Complaint, Malformed, TooLarge, sentence
from buzzboard.base._names import MAX_SHORT_NAME

Json = dict[str, Any]
M = TypeVar("M", bound=BaseModel)
MAX_MESSAGE_BYTES = 64 * 1024
LONG_LIST = 50
MAX_EXPANSION = 3
"""Unicode normalization can turn one character into at most this many."""
DELIVERY_FIELDS = frozenset({"id", "if_revision", "if_game_id", "if_inspection_id"})
"""Fields that only guard against repeated or late delivery of a command. They are not stored in the record."""
Identifier = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$")]
"""Safe as a level of an MQTT topic, in a URL and as a file's name."""
EXPORT_FORMAT = 1
"""Increase this when the meaning of an exported file changes. A file that names no format is format 1."""
RELOAD_THE_PAGE = "The table did not understand this page. Reload the page, and try again."
"""The message for an error that no input in a form can cause, such as a page left open from another release."""
_NUMBER, _WHOLE_NUMBER, _REQUIRED = "must be a number", "must be a whole number", "must be filled in"
_MESSAGES = {
    "missing": _REQUIRED,
    "string_too_short": _REQUIRED,
    "string_too_long": "is too long",
    "too_short": "must have at least {min_length}",
    "too_long": "may have at most {max_length}",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be {ge} or more",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be {le} or less",
    "decimal_max_digits": "may have at most {max_digits} digits",
    "decimal_max_places": "may have at most {decimal_places} digits after the point",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), _WHOLE_NUMBER),
    **dict.fromkeys(("float_type", "float_parsing", "decimal_type", "decimal_parsing", "finite_number"), _NUMBER),
    **dict.fromkeys(("enum", "literal_error"), "must be one of the choices on offer"),
}
_PATTERNS = {
    r"^[0-9]{1,3}$": "must be a number of up to three digits",
    r"^#[0-9a-fA-F]{6}$": "must be a color, written like #1d4ed8",
}
_UNION_MEMBERS = ("int", "float", "str", "bool", "decimal")
"""Pydantic puts the union member that it tried in an error's `loc`. These are not field names."""


class Model(BaseModel):
    """Frozen, and strict about keys: a misspelled field is an error, never a silent loss."""

    # Validators are built on first use, which keeps start-up short on a Pi.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)


class LenientModel(Model):
    """Ignores unknown keys, for messages and files that a later release may have added to."""

    model_config = ConfigDict(extra="ignore")


class RecordCommand(Model):
    """A command for a record, with what keeps it from being entered twice or too late."""

    type: str
    id: Annotated[str, StringConstraints(min_length=1, max_length=128)] | StrictInt | None = None
    """Makes a resend harmless."""
    if_revision: StrictInt | None = None
    """Refuse the command unless what it changes is still at this revision."""

    def is_meant_for(self, record_id: str | None, revision: int) -> bool:
        return self.if_revision in (None, revision)


def one_line(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _single_line(max_length: int) -> AfterValidator:
    """Combining marks are not counted: normalizing can split them off a letter, and the result must pass again."""

    def check(text: str) -> str:
        categories = [unicodedata.category(character) for character in text]
        if any(category in ("Cc", "Zl", "Zp") for category in categories):
            raise ValueError("must be one line, with no control characters")
        line = one_line(text)
        letters = sum(not unicodedata.category(character).startswith("M") for character in line)
        if letters > max_length or len(line) > MAX_EXPANSION * max_length:
            raise ValueError(f"should have at most {max_length} characters")
        return line

    return AfterValidator(check)


Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_EXPANSION * 80), _single_line(80)
]
ShortName = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_EXPANSION * MAX_SHORT_NAME),
    _single_line(MAX_SHORT_NAME),
]
Explanation = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_EXPANSION * 300), _single_line(300)
]


def read_json(data: bytes | str, limit_bytes: int = MAX_MESSAGE_BYTES) -> Json:
    if len(data) > limit_bytes:
        raise TooLarge("the message", limit_bytes)
    try:
        value = pydantic_core.from_json(data, allow_inf_nan=False, cache_strings="keys")
    except (ValueError, TypeError) as error:
        raise Malformed(f"not valid JSON: {error}", plain=RELOAD_THE_PAGE) from None
    if not isinstance(value, dict):
        raise Malformed('expected a JSON object, such as {"type": "undo"}', plain=RELOAD_THE_PAGE)
    return value


def write_json(value: Any) -> str:
    return pydantic_core.to_json(value).decode()


def is_long(value: Any, depth: int = 3) -> bool:
    """Whether a value has a long list near its top, and so may take long to encode."""
    if isinstance(value, dict):
        return depth > 0 and any(
            is_long(inner, depth - 1) for inner in value.values() if isinstance(inner, dict | list | tuple)
        )
    return isinstance(value, list | tuple) and len(value) > LONG_LIST


def write_long_json(value: Any) -> str:
    """`write_json` in pieces. No other thread can run during one call of the encoder, but any can between two."""
    if not is_long(value):
        return write_json(value)
    if isinstance(value, dict):
        members = (f"{write_json(str(key))}:{write_long_json(inner)}" for key, inner in value.items())
        return "{" + ",".join(members) + "}"
    return "[" + ",".join(write_json(value[at : at + LONG_LIST])[1:-1] for at in range(0, len(value), LONG_LIST)) + "]"


def to_json(value: Any) -> Any:
    """Dataclasses, models, enums and decimals as JSON's own types."""
    return pydantic_core.to_jsonable_python(value)


def nearest(word: str, choices: Iterable[str]) -> str:
    """The end of an error message: the closest right word, or else all of them."""
    known = sorted(choices)
    close = difflib.get_close_matches(word[:80].lower(), known, n=1, cutoff=0.5)
    return f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(known)}"


def validate(model: type[M], data: Any) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = error.errors(include_url=False)[:8]
        raise _malformed("; ".join(_explain(model, problem) for problem in problems), problems) from None


def by_type(models: Iterable[type[M]], field: str = "type") -> dict[str, type[M]]:
    """Index models by the literal values of their tag."""
    return {name: model for model in models for name in get_args(model.model_fields[field].annotation)}


def validate_tagged(models: Mapping[str, type[M]], data: Json, field: str = "type") -> M:
    name = data.get(field)
    if not isinstance(name, str):
        raise Malformed(f"'{field}' is required, as text", plain=RELOAD_THE_PAGE)
    if name not in models:
        raise Malformed(f"unknown {field} '{name[:40]}': {nearest(name, models)}", plain=RELOAD_THE_PAGE)
    return validate(models[name], data)


def _explain(model: type[BaseModel], problem: pydantic_core.ErrorDetails) -> str:
    path = [str(part)[:60] for part in problem["loc"]]
    where = ".".join(path)
    if problem["type"] == "extra_forbidden":
        return f"unknown key '{where}': {nearest(where, _similar_keys(model, path))}"
    if problem["type"] == "missing":
        return f"'{where}' is required"
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "should")
    if problem["type"] == "model_type":
        message = "should be a group of keys and values"
    return f"'{where}' {message[0].lower()}{message[1:]}" if where else message


def _similar_keys(model: type[BaseModel], path: list[str]) -> list[str]:
    """The keys that the writer of `path` may have meant: the same key in another section, or else its siblings."""
    keys = _keys(model)
    moved = [key for key in keys if key.rpartition(".")[2] == path[-1]]
    section = ".".join(part for part in path[:-1] if not part.isdigit())
    return moved or [key for key in keys if key.rpartition(".")[0] == section] or keys


def _keys(annotation: Any) -> list[str]:
    if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        return [key for inner in get_args(annotation) for key in _keys(inner)]
    keys = list(annotation.model_fields)
    for name, field in annotation.model_fields.items():
        keys += [f"{name}.{key}" for key in _keys(field.annotation)]
    return keys


def _supported_format(number: int) -> int:
    if number > EXPORT_FORMAT:
        raise ValueError(f"is {number}, and this Buzzboard reads up to {EXPORT_FORMAT}. Upgrade")
    return number


class ExportedBy(Model):
    """The release whose rules made a file, and the file's format."""

    buzzboard: Annotated[str, StringConstraints(max_length=40)]
    format: Annotated[int, Field(strict=True, ge=1), AfterValidator(_supported_format)]


def exported_by() -> ExportedBy:
    return ExportedBy(buzzboard=__version__, format=EXPORT_FORMAT)


def _malformed(message: str, problems: Iterable[ErrorDetails]) -> Malformed:
    """Build the error. `message` names the exact keys, and this adds a plain sentence for each field."""
    by_field: dict[str, str] = {}
    for problem in problems:
        if problem["type"] == "extra_forbidden":
            return Malformed(message, plain=RELOAD_THE_PAGE)
        field = _field(problem)
        if not any(known.startswith(f"{field}.") for known in by_field):  # Skip "too short" for a list with a bad item.
            by_field.setdefault(field, _message(problem))
    plain = " ".join(sentence(f"{_label(field)} {words}".strip()) for field, words in by_field.items())
    return Malformed(message, plain=plain, fields=[Complaint(field=key, plain=it) for key, it in by_field.items()])


def complaint(problem: ErrorDetails) -> Complaint:
    return Complaint(field=_field(problem), plain=_message(problem))


def _field(problem: ErrorDetails) -> str:
    parts = (str(part)[:60] for part in problem["loc"])
    return ".".join(part for part in parts if part.replace("_", "").isalnum() and part not in _UNION_MEMBERS)


def _label(field: str) -> str:
    """A readable label made from the field's name, for a page that has no label of its own."""
    names = [part for part in field.split(".") if part and not part.isdigit()]
    return f"“{names[-1].replace('_', ' ').capitalize()}”" if names else ""


def _message(problem: ErrorDetails) -> str:
    context = problem.get("ctx", {})
    if problem["type"] == "value_error":  # One of our own checks.
        return str(context["error"])
    if problem["type"] == "string_pattern_mismatch":
        return _PATTERNS.get(context["pattern"], "has a character that cannot be used there")
    limits = {name: f"{value:g}" if isinstance(value, float) else value for name, value in context.items()}
    return _MESSAGES.get(problem["type"], "cannot be used as it is").format_map(limits)

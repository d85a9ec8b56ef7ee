"""What is wrong with a field, in words for whoever filled in a form."""

from collections.abc import Iterable

from pydantic_core import ErrorDetails

from buzzboard.base._errors import Complaint, Malformed, sentence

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


def malformed(message: str, problems: Iterable[ErrorDetails]) -> Malformed:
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

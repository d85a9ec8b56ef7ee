"""Turns a state into a JSON document for the journal, and an old document back into today's state.

Loading asks only what *shape* a value has. Limits and validators are for input, and are skipped here, so that what
was once accepted opens however the limits change. That is why this does not go through pydantic, and why a ruleset's
models, which a game keeps a copy of, are built without being validated.

About shape it is strict. A field that is missing or unknown is an error, never a default, so a rename cannot quietly
zero a score. Any change of shape therefore needs an upgrade, and a test holds each type's shape to its version.
"""

import dataclasses
import enum
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from types import NoneType, UnionType
from typing import Any, Generic, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel
from typing_extensions import get_type_hints, is_typeddict

from buzzboard.base._messages import Json, to_json

T = TypeVar("T")
Upgrade = Callable[[Json], Json]
"""Takes a document of one version to the next. It may change its argument, and must not use today's types."""
_Reader = Callable[[Any], Any]


class WrongShape(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class StoredType(Generic[T]):
    type: type[T]
    upgrades: Sequence[Upgrade] = ()
    """Oldest first. Append one for each change of shape, and never edit one."""

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def dump(self, value: T, last: tuple[T, Json] | None = None) -> Json:
        """The document to store. Raises `WrongShape` unless it would load again.

        `last` is an earlier value with its document. States never change, so any field, or any item of a tuple, that is
        still the same object is taken from there. One result then costs what it changed, and not a whole season.
        """
        document = {}
        for name, kind in (_fields_of(self.type) or {}).items():  # type: ignore[arg-type]  # A class is hashable.
            field, old = getattr(value, name), getattr(last[0], name) if last else None
            if last and field is old:
                document[name] = last[1][name]
            elif last and isinstance(field, tuple) and isinstance(old, tuple) and ... in get_args(kind):
                known = dict(zip(map(id, old), last[1][name], strict=True))
                document[name] = [known[id(it)] if id(it) in known else _checked(get_args(kind)[0], it) for it in field]
            else:
                document[name] = _checked(kind, field)
        return document

    def load(self, document: Json, version: int) -> T:
        """Raises `WrongShape`. Upgrading an older document may modify it in place."""
        if version > self.version:
            raise WrongShape(f"its version is {version}, and this release reads up to {self.version}")
        try:
            for upgrade in self.upgrades[version - 1 :]:
                document = upgrade(document)
        except (LookupError, TypeError, AttributeError) as error:
            raise WrongShape(f"it is not of version {version}: {error!r}") from None
        return read_as(self.type, document)


def _checked(kind: Any, value: Any) -> Any:
    document = to_json(value)
    read_as(kind, document)
    return document


def read_as(kind: type[T], value: Any, *, growing: bool = False) -> T:
    """Raises `WrongShape`.

    A `growing` type, such as an event, has no versions, and may only gain fields with defaults. Keys that it does not
    know are ignored.
    """
    result: T = _reader(kind, growing)(value)  # type: ignore[arg-type]  # A class is hashable.
    return result


def shape_of(kind: Any) -> Any:
    """Describe, as JSON, the shape that loading requires of a type. Class names are left out."""
    kind = _strip_annotated(kind)
    origin, arguments = get_origin(kind), get_args(kind)
    if (fields := _fields_of(kind)) is not None:
        return {name: shape_of(inner) for name, inner in sorted(fields.items())}
    if origin is Literal or (isinstance(kind, type) and issubclass(kind, enum.Enum)):
        return f"one of {', '.join(sorted(map(str, arguments or kind)))}"
    if origin is None:
        return "..." if kind is ... else str(kind.__name__)
    return ["either" if origin in (Union, UnionType) else origin.__name__, *map(shape_of, arguments)]


@cache
def _fields_of(kind: Any) -> dict[str, Any] | None:
    """The types of an object's fields, without their limits. None if `kind` is not an object with fields."""
    if not isinstance(kind, type):
        return None
    if issubclass(kind, BaseModel):
        return {name: field.annotation for name, field in kind.model_fields.items()}
    return get_type_hints(kind) if dataclasses.is_dataclass(kind) or is_typeddict(kind) else None


def _strip_annotated(kind: Any) -> Any:
    return kind.__origin__ if hasattr(kind, "__metadata__") else kind


@cache
def _reader(kind: Any, growing: bool) -> _Reader:
    kind = _strip_annotated(kind)
    origin, arguments = get_origin(kind), get_args(kind)
    if (fields := _fields_of(kind)) is not None:
        return _object_reader(kind, fields, growing)
    if origin is Literal:
        return _one_of({choice: choice for choice in arguments})
    if isinstance(kind, type) and issubclass(kind, enum.Enum):
        return _one_of({member.value: member for member in kind})
    readers = [_reader(inner, growing) for inner in arguments if inner is not ...]
    if origin in (Union, UnionType):
        return _first_that_fits(readers, optional=NoneType in arguments)
    if origin is dict:
        return lambda value: {readers[0](key): readers[1](inner) for key, inner in _expect(dict, value).items()}
    if origin is list or (origin is tuple and ... in arguments):
        return lambda value: origin(map(readers[0], _expect(list, value)))
    if origin is tuple:
        return _fixed_tuple(readers)
    return _SCALARS[kind]


def _expect(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise WrongShape(f"{value!r:.40} is not a {kind.__name__}")
    return value


def _decimal(value: object) -> Decimal:
    try:
        return Decimal(_expect(str, value))
    except ArithmeticError:
        raise WrongShape(f"{value!r:.40} is not a number") from None


_SCALARS: dict[Any, _Reader] = {
    Any: lambda value: value,
    NoneType: lambda value: _expect(NoneType, value),
    bool: lambda value: _expect(bool, value),
    int: lambda value: _expect(int, value),
    float: lambda value: float(value) if type(value) is int else _expect(float, value),
    str: lambda value: _expect(str, value),
    Decimal: _decimal,
}


def _one_of(choices: dict[Any, Any]) -> _Reader:
    def read(value: Any) -> Any:
        try:
            return choices[value]
        except (KeyError, TypeError):
            raise WrongShape(f"{value!r:.40} is none of {', '.join(map(str, choices))}") from None

    return read


def _first_that_fits(readers: list[_Reader], *, optional: bool) -> _Reader:
    def read(value: Any) -> Any:
        if value is None and optional:
            return None
        errors = []
        for reader in readers:
            try:
                return reader(value)
            except WrongShape as error:
                errors.append(error)
        raise errors[0]

    return read


def _fixed_tuple(readers: list[_Reader]) -> _Reader:
    def read(value: Any) -> Any:
        if len(_expect(list, value)) != len(readers):
            raise WrongShape(f"{value!r:.40} does not have {len(readers)} items")
        return tuple(reader(item) for reader, item in zip(readers, value, strict=True))

    return read


def _pass_through_types(kind: Any) -> frozenset[type]:
    """The types of value that are a valid `kind` without conversion. Most values are, which saves much time."""
    choices = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    return frozenset(choice for choice in (NoneType, bool, int, str) if choice in choices)


def _object_reader(kind: Any, fields: dict[str, Any], growing: bool) -> _Reader:
    build = kind.model_construct if issubclass(kind, BaseModel) else kind
    readers = {name: _reader(inner, growing) for name, inner in fields.items()}
    pass_through = {name: _pass_through_types(inner) for name, inner in fields.items()}

    def read(value: Any) -> Any:
        if mismatched := _expect(dict, value).keys() ^ readers.keys():
            if not growing:
                raise WrongShape(f"{kind.__name__} differs in {', '.join(sorted(mismatched))}")
            value = {name: inner for name, inner in value.items() if name in readers}
        try:
            return build(
                **{name: it if type(it) in pass_through[name] else readers[name](it) for name, it in value.items()}
            )
        except TypeError as error:
            raise WrongShape(f"{kind.__name__} is incomplete: {error}") from None

    return read

"""A free play's result, into the state while the offended team chooses, and out again if it takes the play."""

from dataclasses import fields

from buzzboard.football._commands import COMMANDS, Result
from buzzboard.football._state import HeldResult
from buzzboard.sport import Command

_KEPT = frozenset(field.name for field in fields(HeldResult))


def hold(result: Result) -> HeldResult:
    return HeldResult(**result.model_dump(include=set(_KEPT)))


def release(held: HeldResult) -> Command:
    """The command again, unvalidated: it was accepted once, and the limits on input may have changed since."""
    model = COMMANDS[held.type]
    return model.model_construct(**{name: getattr(held, name) for name in _KEPT if name in model.model_fields})

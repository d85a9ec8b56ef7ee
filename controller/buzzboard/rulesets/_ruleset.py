"""A ruleset is the built-in tournament rules with some keys overridden."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from buzzboard.basketball import BasketballRules
from buzzboard.common import Json, Malformed, Model, Name, nearest, validate
from buzzboard.football import Rules as FootballRules
from buzzboard.inspection import InspectionRules
from buzzboard.system import read_toml

_FOLDER = Path(__file__).parent


class Ruleset(Model):
    name: Name
    football: FootballRules
    inspection: InspectionRules
    basketball: BasketballRules

    def overridden(self, overrides: Json) -> "Ruleset":
        return validate(Ruleset, _merged(self.model_dump(), overrides))


def _merged(base: Json, overrides: Json) -> Json:
    merged = dict(base)
    for key, value in overrides.items():
        both_sections = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_sections else value
    return merged


@cache
def built_in() -> Ruleset:
    return validate(Ruleset, read_toml(_FOLDER / "tournament.toml"))


def load(path: Path | None) -> Ruleset:
    """The ruleset in a file, or the built-in one."""
    if path is None:
        return built_in()
    overrides = read_toml(path)
    try:
        return built_in().overridden({"name": path.stem[:80]} | overrides)
    except Malformed as error:
        raise Malformed(f"{path}: {error}") from None


class Rulesets:
    """The rulesets that a new game may name. The first is the default."""

    def __init__(self, default: Ruleset, more: Iterable[Path] = ()) -> None:
        self.default = default
        self._by_name: dict[str, Ruleset] = {}
        for ruleset in (default, *map(load, more), built_in(), load(_FOLDER / "long-quarters.toml")):
            self._by_name.setdefault(ruleset.name, ruleset)

    @property
    def names(self) -> list[str]:
        return list(self._by_name)

    def choose(self, name: str | None, overrides: Json | None = None) -> Ruleset:
        if name is not None and name not in self._by_name:
            plain = f"There are no rules called {name} here. Reload the page, and choose again."
            raise Malformed(f"unknown ruleset '{name}': {nearest(name, self._by_name)}", plain=plain)
        ruleset = self._by_name[name] if name else self.default
        return ruleset.overridden(overrides) if overrides else ruleset

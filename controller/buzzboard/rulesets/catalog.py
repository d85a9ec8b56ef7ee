"""The rulesets that can be named just now: the built-in ones, those in files, and those that were saved on the page."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from buzzboard.base import Json, Malformed, name_key, nearest, rules_called
from buzzboard.rulesets.ruleset import Ruleset, built_in, load, shipped


@dataclass(frozen=True, slots=True)
class _Saved:
    values: Mapping[str, Json] = field(default_factory=dict)
    """By name. A ruleset is validated only when it is chosen, so that saved ones do not slow the start."""
    usual: Ruleset | None = None
    lost: str | None = None
    """The name of the usual ruleset, if that is missing or invalid."""


def _match_name(name: str, known: Collection[str]) -> str | None:
    return name if name in known else next((it for it in known if name_key(it) == name_key(name)), None)


class Rulesets:
    """Any thread may read this while another calls `set_saved`."""

    def __init__(self, fallback: Ruleset, more: Iterable[Path] = ()) -> None:
        """`fallback` is the default until a usual ruleset is chosen. `more` are further ruleset files."""
        self.on_change: list[Callable[[], None]] = []
        """Called on the event loop, after the names, a ruleset's values or the default have changed."""
        self._fallback = fallback
        self._saved = _Saved()
        self.read_only: dict[str, Ruleset] = {}
        """The built-in rulesets and those from files, by name."""
        for ruleset in (fallback, *map(load, more), *shipped()):
            self.read_only.setdefault(ruleset.name, ruleset)

    @property
    def default(self) -> Ruleset:
        return self._saved.usual or self._fallback

    @property
    def names(self) -> list[str]:
        """Every ruleset's name, the default first."""
        return list(dict.fromkeys((self.default.name, *self.read_only, *self._saved.values)))

    @property
    def trouble(self) -> str | None:
        if lost := self._saved.lost:
            return f"The usual rules, {lost}, are gone or cannot be used, so {self._fallback.name} took their place."
        return None

    def find_read_only(self, name: str) -> str | None:
        """The exact name of the built-in or file ruleset that matches `name`, if any."""
        return _match_name(name, self.read_only)

    def set_saved(self, values: Mapping[str, Json], usual: str | None) -> None:
        try:
            self._saved = _Saved(values, self._by_name(usual, values) if usual else None)
        except Malformed:
            self._saved = _Saved(values, lost=usual)

    def choose(self, name: str | None, overrides: Json | None = None, *, for_match: bool = False) -> Ruleset:
        """The named ruleset, or else the default, with `overrides` applied.

        Overrides with their own name were written elsewhere, perhaps before some key existed. Their missing keys
        never come from the usual ruleset, and for a match they do not come from `--rules` either.
        """
        if name:
            ruleset = self._by_name(name, self._saved.values)
        elif overrides and "name" in overrides:
            ruleset = built_in() if for_match else self._fallback
        else:
            ruleset = self.default
        return ruleset.overridden(overrides) if overrides else ruleset

    def _by_name(self, name: str, saved: Mapping[str, Json]) -> Ruleset:
        known = [*self.read_only, *saved]
        found = _match_name(name, known)
        if found is None:
            plain = f"There are no rules called {name} here. Reload the page, and choose again."
            raise Malformed(f"unknown ruleset '{name}': {nearest(name, known)}", plain=plain)
        if found in self.read_only:
            return self.read_only[found]
        try:
            return built_in().overridden(saved[found] | {"name": found})
        except Malformed as error:
            plain = f"The {rules_called(found)} have a value that is no longer allowed. Mend it on the Rules page."
            raise Malformed(f"the ruleset '{found}': {error}", plain=plain) from None

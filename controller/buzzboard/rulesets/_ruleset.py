"""A ruleset is the built-in tournament rules with some keys overridden."""

from functools import cache
from pathlib import Path

from pydantic import Field

from buzzboard.basketball import BasketballRules
from buzzboard.common import Json, Malformed, Model, Name, name_key, validate
from buzzboard.football import Rules as FootballRules
from buzzboard.inspection import InspectionRules
from buzzboard.system import read_toml

_FOLDER = Path(__file__).parent
_TOURNAMENT = _FOLDER / "tournament.toml"


class Ruleset(Model):
    name: Name = Field(title="Name", description="What these rules are called wherever they are chosen or shown.")
    football: FootballRules = Field(title="Football", description="How a game of football is played and timed.")
    inspection: InspectionRules = Field(title="Inspection", description="What a team's figures must be to pass.")
    basketball: BasketballRules = Field(title="Basketball", description="The numbers of Statis Pro Basketball.")

    def overridden(self, overrides: Json) -> "Ruleset":
        return validate(Ruleset, merged(self.model_dump(), overrides))

    def values(self) -> Json:
        """All but its name, in JSON's own types."""
        return self.model_dump(mode="json", exclude={"name"})


def merged(base: Json, overrides: Json) -> Json:
    """Sections are joined key by key. A list is replaced whole."""
    joined = dict(base)
    for key, value in overrides.items():
        both_sections = isinstance(value, dict) and isinstance(base.get(key), dict)
        joined[key] = merged(base[key], value) if both_sections else value
    return joined


@cache
def built_in() -> Ruleset:
    return validate(Ruleset, read_toml(_TOURNAMENT))


@cache
def shipped() -> tuple[Ruleset, ...]:
    """Every ruleset that comes with Buzzboard, the tournament's first."""
    return built_in(), *(load(path) for path in sorted(_FOLDER.glob("[!.]*.toml")) if path != _TOURNAMENT)


def load(path: Path | None) -> Ruleset:
    """The ruleset in a file, or the tournament's. With no such file, the path may name one that is shipped."""
    if path is None:
        return built_in()
    if not path.exists():
        for ruleset in shipped():
            if name_key(ruleset.name) == name_key(str(path)):
                return ruleset
    overrides = read_toml(path)
    try:
        return built_in().overridden({"name": path.stem[:80]} | overrides)
    except Malformed as error:
        raise Malformed(f"{path}: {error}") from None

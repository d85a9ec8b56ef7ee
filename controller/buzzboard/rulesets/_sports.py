"""The one list of sports. Each name is also a section of a ruleset."""

from typing import Any

from buzzboard.basketball import Basketball
from buzzboard.football import Football
from buzzboard.sport import Sport

DEFAULT_SPORT = "football"
SPORTS: dict[str, Sport[Any]] = {"football": Football(), "basketball": Basketball()}

"""The one list of sports. Each name is also a section of a ruleset."""

from typing import Any

from buzzboard.sports._protocol import Sport
from buzzboard.sports.basketball import Basketball
from buzzboard.sports.football import Football

DEFAULT_SPORT = "football"
SPORTS: dict[str, Sport[Any]] = {"football": Football(), "basketball": Basketball()}

"""The one list of sports. Each name is also a section of a ruleset."""

from typing import Any

from buzzboard.basketball._sport import Basketball
from buzzboard.football._sport import Football
from buzzboard.sport._protocol import Sport

DEFAULT_SPORT = "football"
SPORTS: dict[str, Sport[Any]] = {"football": Football(), "basketball": Basketball()}

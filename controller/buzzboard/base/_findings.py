"""What one of the doctor's checks found."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "FAIL"


@dataclass(frozen=True, slots=True)
class Finding:
    part: str
    level: Level
    text: str
    mend: str = ""

    def __str__(self) -> str:
        return f"{self.level:<5} {self.part}: {self.text}" + (f"\n      {self.mend}" if self.mend else "")

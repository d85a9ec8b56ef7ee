"""What there are leaders of."""

from collections.abc import Mapping
from dataclasses import dataclass

from buzzboard.football import Total


@dataclass(frozen=True, slots=True)
class Category:
    title: str
    columns: Mapping[Total, str]
    """The first decides the ranks."""

    @property
    def ranked_by(self) -> Total:
        return next(iter(self.columns))

    def values(self, totals: Mapping[str, int]) -> list[int]:
        return [totals.get(total, 0) for total in self.columns]


CATEGORIES = (
    Category("Rushing", {Total.RUSH_YARDS: "Yards", Total.RUSHES: "Rushes"}),
    Category(
        "Passing",
        {Total.PASS_YARDS: "Yards", Total.COMPLETED: "Comp", Total.PASSES: "Att", Total.INTERCEPTED: "Int"},
    ),
    Category("Receiving", {Total.CATCH_YARDS: "Yards", Total.CATCHES: "Catches"}),
    Category("Scoring", {Total.POINTS: "Points", Total.TOUCHDOWNS: "TD", Total.FIELD_GOALS: "FG"}),
    Category("Sacks", {Total.SACKS: "Sacks"}),
    Category("Interceptions", {Total.INTERCEPTIONS: "Int"}),
)

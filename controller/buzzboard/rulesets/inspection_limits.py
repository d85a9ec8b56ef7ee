"""The shape of a ruleset's `[inspection]` section, and the verdict on a weight."""

from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, StrictBool, model_validator

from buzzboard.base import Model, NumberRanges

Millimeters = Annotated[Decimal, Field(gt=0, le=200, max_digits=20)]


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"


class InspectionRules(Model):
    max_figures: Annotated[int, Field(strict=True, ge=1, le=200)] = Field(
        title="Figures in a team", description="The most figures that a roster may have."
    )
    max_grams: Annotated[Decimal, Field(ge=1, le=50, max_digits=20)] = Field(
        title="Weight limit",
        description="The heaviest that a figure may weigh with its base, in grams. For a 4.0 g class, put 4.0 here.",
    )
    resolution_grams: Annotated[Decimal, Field(ge=Decimal("0.001"), le=Decimal("0.5"), max_digits=20)] = Field(
        title="Weighing step",
        description="A reading is rounded to this many grams before it is judged, with a half going up. "
        "A step of 0.1 matches a pocket scale.",
    )
    max_height_mm: Millimeters = Field(title="Height limit", description="The tallest figure, in millimeters.")
    max_length_mm: Millimeters = Field(title="Length limit", description="The longest figure, in millimeters.")
    max_width_mm: Millimeters = Field(title="Width limit", description="The widest figure, in millimeters.")
    line_numbers: NumberRanges = Field(
        title="Linemen's numbers", description="The jersey numbers that linemen may wear, as ranges from low to high."
    )
    skill_numbers: NumberRanges = Field(
        title="Other figures' numbers",
        description="The jersey numbers that backs and receivers may wear, as ranges from low to high.",
    )
    kickers_need_numbers: StrictBool = Field(
        title="Kickers are inspected",
        description="Kickers need a number, and are weighed and measured like the other figures.",
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.max_grams % self.resolution_grams:
            raise ValueError("has a max_grams that is not a multiple of resolution_grams")
        return self

    def rounded(self, grams: Decimal) -> Decimal:
        return (grams / self.resolution_grams).quantize(Decimal(1), ROUND_HALF_UP) * self.resolution_grams

    def verdict(self, grams: Decimal) -> Verdict:
        return Verdict.PASS if self.rounded(grams) <= self.max_grams else Verdict.FAIL

    def is_close(self, grams: Decimal, uncertainty: Decimal) -> bool:
        """Whether the scale's uncertainty could have changed the verdict."""
        return abs(grams - (self.max_grams + self.resolution_grams / 2)) < uncertainty

"""The shape of a ruleset's `[inspection]` section, and the verdict on a weight."""

from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, StrictBool, model_validator

from buzzboard.common import Model, NumberRanges

Millimetres = Annotated[Decimal, Field(gt=0, le=200)]


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"


class InspectionRules(Model):
    max_figures: Annotated[int, Field(strict=True, ge=1, le=200)]
    max_grams: Annotated[Decimal, Field(ge=1, le=50)]
    resolution_grams: Annotated[Decimal, Field(ge=Decimal("0.001"), le=Decimal("0.5"))]
    max_height_mm: Millimetres
    max_length_mm: Millimetres
    max_width_mm: Millimetres
    line_numbers: NumberRanges
    skill_numbers: NumberRanges
    kickers_need_numbers: StrictBool

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.max_grams % self.resolution_grams:
            raise ValueError("has a max_grams that is not a whole number of steps of resolution_grams")
        return self

    def rounded(self, grams: Decimal) -> Decimal:
        return (grams / self.resolution_grams).quantize(Decimal(1), ROUND_HALF_UP) * self.resolution_grams

    def verdict(self, grams: Decimal) -> Verdict:
        return Verdict.PASS if self.rounded(grams) <= self.max_grams else Verdict.FAIL

    def is_close(self, grams: Decimal, uncertainty: Decimal) -> bool:
        """Whether the scale's own error could have turned the verdict."""
        return abs(grams - (self.max_grams + self.resolution_grams / 2)) < uncertainty

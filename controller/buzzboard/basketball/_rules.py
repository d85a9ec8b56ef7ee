"""The shape of a ruleset's `[basketball]` section."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from buzzboard.common import Model

Positive = Annotated[int, Field(strict=True, ge=1, le=999)]
Count = Annotated[int, Field(strict=True, ge=0, le=999)]


class HomeCourtCosts(Model):
    foul_to_steal: Count
    steal_to_foul: Count
    rebound: Count
    ignore_foul: Count
    ignore_rest: Count


class BasketballRules(Model):
    quarter_cards: Positive
    overtime_cards: Positive
    seconds_per_card: Positive
    time_cards: tuple[Positive, ...] = Field(max_length=12)
    dead_ball_cards: Positive
    late_window_seconds: Count
    last_late_window_seconds: Count
    home_timeout_after_cards: Positive
    advances: Count
    assist_bonus: Count
    fast_break_points: Annotated[int, Field(strict=True, ge=1, le=3)]
    home_court_costs: HomeCourtCosts

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if any(cards >= self.quarter_cards for cards in self.time_cards):
            raise ValueError("has time_cards at or past quarter_cards")
        return self

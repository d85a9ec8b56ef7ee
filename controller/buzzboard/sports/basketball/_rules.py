"""The shape of a ruleset's `[basketball]` section."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from buzzboard.base import Model

Positive = Annotated[int, Field(strict=True, ge=1, le=999)]
Count = Annotated[int, Field(strict=True, ge=0, le=999)]


class HomeCourtCosts(Model):
    foul_to_steal: Count = Field(
        title="Foul into a steal", description="The home court points that it costs to turn a home foul into a steal."
    )
    steal_to_foul: Count = Field(
        title="Steal into a foul",
        description="The home court points that it costs to turn the visitors' steal into a foul.",
    )
    rebound: Count = Field(
        title="Taking a rebound", description="The home court points that it costs to take a highest rebound."
    )
    ignore_foul: Count = Field(
        title="Ignoring a foul", description="The home court points that it costs to ignore a home foul."
    )
    ignore_rest: Count = Field(
        title="Ignoring a rest",
        description="The home court points that it costs to ignore a Mandatory Rest after a timeout.",
    )


class BasketballRules(Model):
    quarter_cards: Positive = Field(
        title="Cards in a quarter", description="How many action cards are turned in each quarter."
    )
    overtime_cards: Positive = Field(
        title="Cards in overtime", description="How many action cards are turned in each period of overtime."
    )
    seconds_per_card: Positive = Field(
        title="Seconds for each card", description="How far each action card moves the game's clock."
    )
    time_cards: tuple[Positive, ...] = Field(
        title="Time cards", description="How many action cards come before each time card of a quarter.", max_length=12
    )
    dead_ball_cards: Positive = Field(
        title="Dead-ball cards", description="The size of the dead-ball deck, whose cards cost no time."
    )
    late_window_seconds: Count = Field(
        title="Late window",
        description="For this many seconds at the end of quarters 1 to 3, more look-ups use the dead-ball deck.",
    )
    last_late_window_seconds: Count = Field(
        title="Last late window", description="The seconds of the late window in quarter 4 and in overtime."
    )
    home_timeout_after_cards: Positive = Field(
        title="Home timeout",
        description="After this many cards, a home team that has called fewer timeouts than the quarter's number "
        "must call one.",
    )
    advances: Count = Field(
        title="Advances", description="How many times the ball may be advanced before a shot is forced."
    )
    assist_bonus: Count = Field(title="Assist bonus", description="What an assist adds to the shooter's FG number.")
    fast_break_points: Annotated[int, Field(strict=True, ge=1, le=3)] = Field(
        title="Fast-break basket", description="The points that a basket on a fast break scores."
    )
    home_court_costs: HomeCourtCosts = Field(
        title="Home court points", description="What the home team pays for each use of its home court points."
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if any(cards >= self.quarter_cards for cards in self.time_cards):
            raise ValueError("has time_cards at or past quarter_cards")
        return self

"""The shape of a ruleset's `[basketball]` section."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from buzzboard.base import Model
from buzzboard.sports import rule

Positive = Annotated[int, Field(strict=True, ge=1, le=999)]
Count = Annotated[int, Field(strict=True, ge=0, le=999)]


class HomeCourtCosts(Model):
    foul_to_steal: Count = rule(
        "Foul into a steal", "The home court points that it costs to turn a home foul into a steal."
    )
    steal_to_foul: Count = rule(
        "Steal into a foul", "The home court points that it costs to turn the visitors' steal into a foul."
    )
    rebound: Count = rule("Taking a rebound", "The home court points that it costs to take a highest rebound.")
    ignore_foul: Count = rule("Ignoring a foul", "The home court points that it costs to ignore a home foul.")
    ignore_rest: Count = rule(
        "Ignoring a rest", "The home court points that it costs to ignore a Mandatory Rest after a timeout."
    )


class BasketballRules(Model):
    quarter_cards: Positive = rule("Cards in a quarter", "How many action cards are turned in each quarter.")
    overtime_cards: Positive = rule("Cards in overtime", "How many action cards are turned in each period of overtime.")
    seconds_per_card: Positive = rule("Seconds for each card", "How far each action card moves the game's clock.")
    time_cards: tuple[Positive, ...] = rule(
        "Time cards", "How many action cards come before each time card of a quarter.", max_length=12
    )
    dead_ball_cards: Positive = rule("Dead-ball cards", "The size of the dead-ball deck, whose cards cost no time.")
    late_window_seconds: Count = rule(
        "Late window", "For this many seconds at the end of quarters 1 to 3, more look-ups use the dead-ball deck."
    )
    last_late_window_seconds: Count = rule(
        "Last late window", "The seconds of the late window in quarter 4 and in overtime."
    )
    home_timeout_after_cards: Positive = rule(
        "Home timeout",
        "After this many cards, a home team that has called fewer timeouts than the quarter's number must call one.",
    )
    advances: Count = rule("Advances", "How many times the ball may be advanced before a shot is forced.")
    assist_bonus: Count = rule("Assist bonus", "What an assist adds to the shooter's FG number.")
    fast_break_points: Annotated[int, Field(strict=True, ge=1, le=3)] = rule(
        "Fast-break basket", "The points that a basket on a fast break scores."
    )
    home_court_costs: HomeCourtCosts = rule(
        "Home court points", "What the home team pays for each use of its home court points."
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if any(cards >= self.quarter_cards for cards in self.time_cards):
            raise ValueError("has time_cards at or past quarter_cards")
        return self

"""The shape of a ruleset's `[football]` section. The values, with their meanings, are in `tournament.toml`."""

from typing import Annotated, Self

from pydantic import Field, StrictBool, model_validator

from buzzboard.common import Model, NumberRanges

Count = Annotated[int, Field(strict=True, ge=0, le=99)]
Positive = Annotated[int, Field(strict=True, ge=1, le=99)]
YardLine = Positive
Seconds = Annotated[int, Field(strict=True, ge=1, le=3600)]
RunSeconds = Annotated[float, Field(strict=True, ge=0.1, le=30)]


class Timeouts(Model):
    per_half: Annotated[int, Field(strict=True, ge=0, le=9)]
    adds_play: StrictBool


class Points(Model):
    touchdown: Positive
    extra_point: Positive
    two_point: Positive
    field_goal: Positive
    safety: Positive


class Kickoff(Model):
    kick_from: YardLine
    receivers_from: YardLine
    touchback_to: YardLine
    knee_to: YardLine
    out_of_bounds_to: YardLine
    out_of_bounds_per_game: Count


class Onside(Model):
    trailing_by: Count
    min_yards: Count
    max_yards: Positive
    failed_to: YardLine


class Kicks(Model):
    punt_yards: tuple[Positive, ...] = Field(min_length=1, max_length=4)
    field_goal_from: YardLine
    field_goal_setback: Count
    missed_field_goal_to: YardLine
    extra_point_from: YardLine
    two_point_from: YardLine


class FourthDown(Model):
    from_yard_line: YardLine
    max_to_go: Count
    trailing_by: Count
    free_in_last_quarter: StrictBool


class Passing(Model):
    max_drop_back: Positive
    drop_back_sack: Positive
    automatic_within: Count
    short_stick_to: Positive
    medium_stick_to: Positive
    ineligible_numbers: NumberRanges


class PenaltyYards(Model):
    offside: Positive
    too_many_men: Positive
    illegal_formation: Positive
    delay_of_game: Positive
    pass_interference: Positive


class OvertimeRules(Model):
    start_from: YardLine
    one_play_from: YardLine
    scrambles: Count


class Clocks(Model):
    offense_setup: Seconds
    defense_setup: Seconds
    audible: Seconds
    name_receiver: Seconds
    throw: Seconds


class BoardRuns(Model):
    kickoff: RunSeconds
    onside_kick: RunSeconds
    pass_resolution: RunSeconds


class Limits(Model):
    audibles: Annotated[int, Field(strict=True, ge=0, le=11)]
    base_length: Positive
    on_the_line: Positive
    min_gap: Count
    slot_depth: Count
    backfield_depth: Positive
    quarterback_depth: Count
    back_depth: Count
    backs: Count
    defense_depth: Positive
    pitch: Count
    target_downfield: Count
    target_comeback: Count
    return_pivots_inside: YardLine


class Rules(Model):
    plays_per_quarter: Positive
    yards_for_first_down: Positive
    downs: Annotated[int, Field(strict=True, ge=1, le=9)]
    scrambles_per_half: Count
    timeouts: Timeouts
    points: Points
    kickoff: Kickoff
    onside: Onside
    kicks: Kicks
    fourth_down: FourthDown
    passing: Passing
    penalty_yards: PenaltyYards
    overtime: OvertimeRules
    clocks: Clocks
    board: BoardRuns
    limits: Limits

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.onside.min_yards > self.onside.max_yards:
            raise ValueError("has onside.min_yards above onside.max_yards")
        if self.onside_range[1] > 99:
            raise ValueError("has kickoff.kick_from plus onside.max_yards at or past the goal line")
        if self.clocks.offense_setup > self.clocks.defense_setup:
            raise ValueError("has clocks.defense_setup below clocks.offense_setup: both count from the same start")
        if self.passing.short_stick_to > self.passing.medium_stick_to:
            raise ValueError("has passing.short_stick_to above passing.medium_stick_to")
        return self

    @property
    def onside_range(self) -> tuple[int, int]:
        return self.kickoff.kick_from + self.onside.min_yards, self.kickoff.kick_from + self.onside.max_yards

    @property
    def most_plays(self) -> int:
        """In one quarter, with every timeout of the half adding its play."""
        return self.plays_per_quarter + (2 * self.timeouts.per_half if self.timeouts.adds_play else 0)

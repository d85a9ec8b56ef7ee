"""One attempt to weigh a figure, with all that a coach would want to know about a fail."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from buzzboard.rulesets.inspection_limits import InspectionRules, Verdict
from buzzboard.scale.measurement import Measurement, Source
from buzzboard.sports import Event


@dataclass(frozen=True, slots=True, kw_only=True)
class Weighed(Event):
    """A figure got its verdict. `grams` is `reading` rounded to the ruleset's resolution."""

    type: Literal["figure_weighed"] = "figure_weighed"
    grams: Decimal
    verdict: Verdict
    limit: Decimal
    close: bool
    reading: Decimal
    source: Source
    scale: str | None
    calibration: str | None
    zero: Decimal | None
    figure: str | None = None


def weigh(rules: InspectionRules, measured: Measurement, figure: str | None = None) -> Weighed:
    grams, verdict = rules.rounded(measured.grams), rules.verdict(measured.grams)
    close = rules.is_close(measured.grams, measured.uncertainty)
    notes = (", typed" if measured.source is Source.TYPED else "") + (", close to the limit" if close else "")
    return Weighed(
        text=f"{figure or 'A figure'} weighs {grams} g: {verdict}{notes}.",
        grams=grams,
        verdict=verdict,
        limit=rules.max_grams,
        close=close,
        reading=measured.grams,
        source=measured.source,
        scale=measured.scale,
        calibration=measured.calibration,
        zero=measured.zero,
        figure=figure,
    )


def judged_again(rules: InspectionRules, old: Weighed) -> Weighed:
    """The same reading under other rules. The scale's error is not kept, so it can be close only to the same limit."""
    if (old.limit, old.grams) == (rules.max_grams, rules.rounded(old.reading)):
        return old
    new = weigh(rules, Measurement(old.reading, old.source), old.figure)
    return replace(new, scale=old.scale, calibration=old.calibration, zero=old.zero)

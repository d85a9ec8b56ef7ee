"""What all of the desk's commands share."""

from buzzboard.base import Refusal
from buzzboard.league.rules._state import Stage, Tournament

Outcome = tuple[Tournament, str]
"""The new state, and what was done, in words."""


def require(holds: object, code: str, message: str) -> None:
    if not holds:
        raise Refusal(code, message)


def require_stage(state: Tournament, *stages: Stage) -> None:
    reasons = {
        Stage.CHECK_IN: "The seeding games must be drawn first.",
        Stage.SEEDING: "Check-in is over. Take back the draw first.",
        Stage.BRACKET: "The bracket has been drawn. Take it back first: the seeding results will stay.",
    }
    if state.is_season:
        reasons = {
            Stage.CHECK_IN: "The schedule must be drawn first.",
            Stage.SEEDING: "The schedule has been drawn. Take it back first.",
            Stage.BRACKET: "The playoffs have been drawn. Take them back first: the other results will stay.",
        }
    if state.ended_without_playoffs:
        reasons[Stage.BRACKET] = "The season has ended. Take that back first: its results will stay."
    require(state.stage in stages, "wrong_stage", reasons[state.stage])

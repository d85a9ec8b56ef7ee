"""Suggests jersey numbers for an offer: the figures most likely to be the runner, the passer and so on."""

from dataclasses import replace

from buzzboard.base import Json, within
from buzzboard.sports import Offer, Side
from buzzboard.sports.football._enums import Part
from buzzboard.sports.football._state import State

_POSITIONS = {
    Part.RUNNER: ("RB", "QB", "WR", "TE"),
    Part.RECEIVER: ("WR", "TE", "RB", "KR"),
    Part.PASSER: ("QB",),
    Part.RETURNER: ("KR", "RB", "WR", "DB"),
    Part.KICKER: ("TDK",),
    Part.DEFENDER: ("LB", "DL", "DB", "DEF"),
    Part.INTERCEPTOR: ("DB", "LB", "DEF", "DL"),
}
_PART_BY_COMMAND = {
    "run": Part.RUNNER,
    "scramble": Part.PASSER,
    "sack": Part.PASSER,
    "pass": Part.RECEIVER,
    "receiver": Part.RECEIVER,
    "interceptor": Part.INTERCEPTOR,
    "kickoff": Part.RETURNER,
    "onside_kick": Part.RETURNER,
    "punt": Part.KICKER,
    "punt_away": Part.KICKER,
    "field_goal": Part.KICKER,
    "extra_point": Part.KICKER,
}
"""The part that a command's `player` has, by the command's type."""


def with_likely_figures(offer: Offer, state: State) -> Offer:
    likely, given = {}, {}
    for field, side in offer.detail.get("figures", {}).items():
        assert isinstance(side, Side)
        part = _part(field, offer.command)
        likely[field] = _likely_numbers(state, side, part)
        if number := _default_figure(state, side, part, likely[field]):
            given[field] = number
    return replace(offer, detail={**offer.detail, "likely": likely, "given": given}) if likely else offer


def _part(field: str, command: Json) -> Part | None:
    if field == "defender":
        return Part.INTERCEPTOR if command.get("result") == "intercepted" else Part.DEFENDER
    return _PART_BY_COMMAND.get(command["type"]) if field == "player" else Part(field)


def _likely_numbers(state: State, side: Side, part: Part | None) -> list[str]:
    """Figures that have had this part come first, then those at a fitting position, then those with no position.

    Each group stays in roster order, so that a figure's button keeps its place from play to play.
    """
    positions = (*(_POSITIONS[part] if part else ()), "")
    earlier = {number for named_part, number in state.team(side).named if named_part is part}
    position = {member.number: (member.position or "").upper() for member in state.squad(side).roster}
    position |= dict.fromkeys(sorted(earlier - position.keys(), key=int), "")
    ineligible = state.rules.passing.ineligible_numbers if part is Part.RECEIVER else ()

    def rank(number: str) -> tuple[bool, int]:
        return number not in earlier, positions.index(position[number]) if position[number] in positions else 0

    candidates = (number for number in position if number in earlier or position[number] in positions)
    return sorted((number for number in candidates if not within(number, ineligible)), key=rank)


def _default_figure(state: State, side: Side, part: Part | None, likely: list[str]) -> str | None:
    """The figure that a step named. The passer or kicker is the last one used, or else the first at that position."""
    if part in (Part.RUNNER, Part.RECEIVER):
        return state.play.player
    if part is Part.INTERCEPTOR:
        return state.play.interceptor
    if part not in (Part.PASSER, Part.KICKER):
        return None
    earlier = [number for named_part, number in state.team(side).named if named_part is part]
    with_position = {member.number for member in state.squad(side).roster if member.position}
    return earlier[-1] if earlier else next((number for number in likely if number in with_position), None)

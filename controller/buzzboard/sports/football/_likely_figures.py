"""Which figures are likely to have had each part in a play."""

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
_PLAYERS_PART = {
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
"""By the type of command."""


def with_figures(offer: Offer, state: State) -> Offer:
    likely, given = {}, {}
    for field, side in offer.detail.get("figures", {}).items():
        assert isinstance(side, Side)
        part = _part(field, offer.command)
        likely[field] = _likely(state, side, part)
        if number := _given(state, side, part, likely[field]):
            given[field] = number
    return replace(offer, detail={**offer.detail, "likely": likely, "given": given}) if likely else offer


def _part(field: str, command: Json) -> Part | None:
    if field == "defender":
        return Part.INTERCEPTOR if command.get("result") == "intercepted" else Part.DEFENDER
    return _PLAYERS_PART.get(command["type"]) if field == "player" else Part(field)


def _likely(state: State, side: Side, part: Part | None) -> list[str]:
    """Those who have had the part, then those who play its positions, then those with no position.

    Within each, the roster's order holds, so that a figure keeps its place from play to play.
    """
    positions = (*(_POSITIONS[part] if part else ()), "")
    had = {number for named_part, number in state.team(side).named if named_part is part}
    position = {member.number: (member.position or "").upper() for member in state.squad(side).roster}
    position |= dict.fromkeys(sorted(had - position.keys(), key=int), "")
    ineligible = state.rules.passing.ineligible_numbers if part is Part.RECEIVER else ()

    def rank(number: str) -> tuple[bool, int]:
        return number not in had, positions.index(position[number]) if position[number] in positions else 0

    fits = (number for number in position if number in had or position[number] in positions)
    return sorted((number for number in fits if not within(number, ineligible)), key=rank)


def _given(state: State, side: Side, part: Part | None, likely: list[str]) -> str | None:
    """Whoever a step has named. A team keeps its passer and its kicker, and until it has passed, has its first QB."""
    if part in (Part.RUNNER, Part.RECEIVER):
        return state.play.player
    if part is Part.INTERCEPTOR:
        return state.play.interceptor
    if part not in (Part.PASSER, Part.KICKER):
        return None
    had = [number for named_part, number in state.team(side).named if named_part is part]
    with_position = {member.number for member in state.squad(side).roster if member.position}
    return had[-1] if had else next((number for number in likely if number in with_position), None)

"""`Change`, the working copy of the state while one command is applied, and basketball's events."""

from dataclasses import dataclass, replace
from typing import Literal, TypedDict, Unpack

from buzzboard.base import Refusal
from buzzboard.sports import Event, Side
from buzzboard.sports.basketball._chart import Grade, Position
from buzzboard.sports.basketball._state import Break, CardRatings, HomeTimeout, Pause, Player, State, Team

EventType = Literal[
    "game_started", "card", "dead_ball_refilled", "late_window", "timeout_owed", "possession", "basket", "free_throw",
    "foul", "shot", "violation", "fast_break", "rpg", "home_court", "rest", "lineup", "timeout", "quarter_ended",
    "overtime", "final", "corrected",
]  # fmt: skip


class PlayerFields(TypedDict, total=False):
    name: str
    positions: tuple[Position, ...]
    ratings: CardRatings | None
    resting_from: Position | None
    points: int
    assists: int
    fouls: int


class TeamFields(TypedDict, total=False):
    players: tuple[Player, ...]
    lineup: tuple[int, ...]
    guarding: tuple[Position, ...]
    by_period: tuple[int, ...]
    fouls: int
    timeouts: int
    offense: Grade | None
    defense: Grade | None


class StateFields(TypedDict, total=False):
    dead_ball: int
    home_court: int
    home: Team
    away: Team
    quarter: int
    cards: int
    discards: int
    possession: Side | None
    advances: int
    pause: Pause | None
    home_timeout: HomeTimeout | None
    awaiting_rpg: Break | None
    last_foul: tuple[Side, int | None] | None
    final: bool
    last_play: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class CourtEvent(Event):
    """Something that happened in a game of basketball, with the time left and the score after it."""

    type: EventType
    quarter: int
    clock: str
    points: int
    home_score: int
    away_score: int
    home_fouls_corrected: int = 0
    away_fouls_corrected: int = 0
    """The fouls that a correction added to a team without charging them to a player."""


class Change:
    def __init__(self, state: State) -> None:
        self.state = state
        self.rules = state.rules
        self.events: list[CourtEvent] = []

    def set(self, **changes: Unpack[StateFields]) -> None:
        self.state = replace(self.state, **changes)

    def set_team(self, side: Side, **changes: Unpack[TeamFields]) -> None:
        team = replace(self.state.team(side), **changes)
        self.state = replace(self.state, home=team) if side is Side.HOME else replace(self.state, away=team)

    def set_player(self, side: Side, index: int, **changes: Unpack[PlayerFields]) -> None:
        players = list(self.state.team(side).players)
        players[index] = replace(players[index], **changes)
        self.set_team(side, players=tuple(players))

    def credit(self, side: Side, index: int | None, *, points: int = 0, assists: int = 0, fouls: int = 0) -> None:
        """Add to a player's line of the box score, if a player was named."""
        if index is not None:
            old = self.state.team(side).players[index]
            self.set_player(
                side, index, points=old.points + points, assists=old.assists + assists, fouls=old.fouls + fouls
            )

    def log(self, kind: EventType, text: str, team: Side | None = None, points: int = 0) -> None:
        state = self.state
        self.events.append(
            CourtEvent(
                type=kind, text=text, team=team, quarter=state.quarter, clock=state.clock(state.cards_left),
                points=points, home_score=state.home.score, away_score=state.away.score,
            )
        )  # fmt: skip

    def find_player(self, side: Side, name: str, *, on_court: bool = True) -> int:
        """A player's index, by name or position. If the bench counts too, a name wins over a position."""
        team = self.state.team(side)
        index = next((n for n, player in enumerate(team.players) if player.name.casefold() == name.casefold()), None)
        if name.upper() in Position.__members__ and (on_court or index is None):
            return team.at(Position(name.upper()))
        if index is None:
            raise Refusal("no_such_player", f"{self.state.name(side)} have no player called {name}.")
        if on_court and index not in team.lineup:
            raise Refusal("on_the_bench", f"{name} is on the bench.")
        return index

    def optional_player(self, side: Side, name: str | None) -> int | None:
        return None if name is None else self.find_player(side, name)

    def give_ball(self, side: Side | None) -> None:
        self.set(possession=side, advances=0)
        if self.state.home_timeout:
            self.set(home_timeout=HomeTimeout.NOW if side is Side.HOME else HomeTimeout.OWED)

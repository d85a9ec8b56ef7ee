"""What a sport's rules give the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import Any, Generic, Protocol, TypeVar, get_args, get_type_hints

from typing_extensions import ReadOnly, TypedDict

from buzzboard.base import Json, Refusal, StoredType, read_as, short_names, validate_tagged
from buzzboard.sports._commands import CLOCK_FIELD, Amend, ClockReading, Command, Redo, Side, Squad, Undo
from buzzboard.sports._statistics import Statistics


class TeamView(TypedDict):
    name: str
    short_name: str
    colour: str | None
    logo: str | None
    """Its picture is in the topic `logos/<logo>`, and at `GET /api/logos/<logo>`."""
    score: int


def team_view(side: Side, home: Squad, away: Squad, score: int) -> TeamView:
    shorts = short_names(((home.name, home.short_name), (away.name, away.short_name)))
    squad, short = (home, shorts[0]) if side is Side.HOME else (away, shorts[1])
    return {"name": squad.name, "short_name": short, "colour": squad.colour, "logo": squad.logo, "score": score}


class SportView(TypedDict):
    phase: ReadOnly[str]
    """`final` once the game is over, in every sport. A tie is a final with no `winner`."""
    period: str
    situation: str
    last_play: str | None
    possession: Side | None
    winner: Side | None
    match_id: str | None
    ruleset: str
    home: ReadOnly[TeamView]
    away: ReadOnly[TeamView]


class GameView(SportView):
    """A game of any sport. It also holds the fields of that sport's own view."""

    sport: str
    game_id: str
    revision: int
    # Said again, because pydantic warns of each `ReadOnly` that is left when it makes a schema.
    phase: str
    home: TeamView
    away: TeamView


class Guide(TypedDict):
    """What a sport's own console layout needs besides the offers."""

    prompt: str


S = TypeVar("S")
Dice = Callable[[int], int]
"""Gives a whole number from 1 to its argument."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    type: str
    text: str
    team: Side | None = None

    @property
    def acting_team(self) -> Side | None:
        """A final's `team` is its winner, and a game may end with no play."""
        return None if self.type == "final" else self.team


class Effect(StrEnum):
    RESULT = "result"
    """Ends the play: the board stops, and its runs and the clock start afresh."""
    STEP = "step"
    """Leads up to a result, and is undone together with it."""
    ASIDE = "aside"
    """Neither: the play, its clock and the board carry on."""
    EXTERNAL = "heard"
    """News from outside: it is not undone itself, and is carried over an undo."""


@dataclass(frozen=True, slots=True)
class Decision(Generic[S]):
    state: S
    events: tuple[Event, ...]
    effect: Effect = Effect.RESULT

    @property
    def label(self) -> str:
        return self.events[0].text


class Figures(TypedDict, total=False):
    """The fields of a command that take a figure's number, each with the team that the figure is on."""

    player: Side
    passer: Side
    defender: Side
    returner: Side


class OfferDetail(TypedDict, total=False):
    """What a console needs to know to complete an offer's command."""

    team: Side
    """The spot is counted from this team's goal line."""
    start: int
    """The spot to begin from."""
    figures: Figures
    likely: dict[str, list[str]]
    """For each field in `figures`, the numbers to show, with the likeliest first."""
    given: dict[str, str]
    """The numbers that are known already, such as the last passer's."""
    note: str
    """Such as how many of these a team has left."""
    fumble: bool
    """The command can take a fumble."""
    ends: bool
    """The command can say who defends which end."""


@dataclass(frozen=True, slots=True)
class Offer:
    """Something that a coach might do next, and what stands in its way."""

    id: str
    label: str
    group: str
    command: Json
    needs: str | None = None
    """The field that the coach must still fill in."""
    detail: OfferDetail = field(default_factory=OfferDetail)
    why_not: str | None = None
    overridable: bool = False


@dataclass(frozen=True, slots=True)
class Clock:
    name: str
    label: str
    seconds: int
    team: Side
    since: str
    """Clocks that follow each other with the same `since` count from the same start."""
    consequence: Offer
    """What is offered, and never enforced, when the time runs out."""
    from_board_stop: bool = False
    at_once: bool = False
    """A coach has said that the board is stopped, so a clock that waits for that starts now."""


@dataclass(frozen=True, slots=True)
class GameClock:
    """A timed game's clock, as the last command left it. The table runs it on from there."""

    period: int
    seconds_left: int
    running: bool
    period_seconds: int
    warning_seconds: int
    """0 for no warning."""
    starts_with_board: bool
    """If it is stopped, the table starts it when the board runs. The rules learn of that from the next reading."""
    setting: int
    """Rises each time the rules set the time: for a new period, or by a correction."""


@dataclass(frozen=True, slots=True)
class TimedRun:
    name: str
    ms: int
    pausable: bool
    by_switch: bool
    """A coach's switch gives this run until it is spent. Otherwise only the timed button does."""


@dataclass(frozen=True, slots=True)
class BoardPlan:
    """The runs that are due. The default allows none."""

    timed: TimedRun | None = None
    open: bool = False
    switch: Side | None = None
    """Who holds the switch by the rules, once a call is entered."""
    setting_up: bool = False
    practice: bool = False
    """No game needs the board, so anyone may try a run."""


@dataclass(frozen=True, slots=True)
class PlayContext:
    """What the table has seen of the play in hand, which the state does not hold."""

    runs: tuple[str, ...] = ()
    """The names of the board's runs since the last result, in order."""
    running: bool = False
    timed_spent: bool = False
    uses_cord_switch: bool = False
    """The board is on a cord switch, so only its timed runs are known."""
    undone: Json | None = None
    """The command that an undo has just taken back. The coach is likely to enter much the same."""
    amending: bool = False
    """The play is long over and is being amended, so its steps prove nothing."""
    game_clock: ClockReading | None = None
    """The present reading, in a timed game."""


EMPTY_CONTEXT = PlayContext()


def with_reading(command: Json, context: PlayContext) -> Json:
    """The command with the game clock's reading written in, unless it gives its own."""
    if context.game_clock is None or command.get(CLOCK_FIELD) is not None:
        return command
    return command | {CLOCK_FIELD: context.game_clock.model_dump(exclude_none=True)}


@dataclass(frozen=True, slots=True)
class Sheet:
    """One titled table of a report."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | int]]


@dataclass(frozen=True, slots=True)
class GameReport:
    box_score: Sequence[Sheet]
    details: Sequence[Sheet]
    play_by_play: Sheet
    charts: Mapping[str, object] = field(default_factory=dict)
    """Its keys depend on the sport."""
    statistics: Statistics | None = None
    """The sums behind the sheets, in a sport that has seasons."""


class Sport(Protocol[S]):
    """`S` is a frozen dataclass. Its field `setup` holds what never changes in a game, and is stored once.

    It holds no command and no other input model, apart from the ruleset's. `view_type`, `guide_type` and `charts_type`
    are the typed dicts that `view`, `guide` and a report's `charts` really are, from which schemas are made.
    """

    stored: StoredType[S]
    view_type: type[Any]
    guide_type: type[Any]
    charts_type: type[Any]
    event_types: Sequence[type[Event]]
    commands: Mapping[str, type[Command]]
    """By type, with `new_game` among them."""

    def start(self, command: Any, ruleset: str, rules: Any) -> Decision[S]: ...
    def draw(self, state: S, command: Json, dice: Dice) -> Json:
        """Replace a request for chance, such as a coin flip, with its outcome."""

    def add_context(self, command: Json, context: PlayContext) -> Json:
        """Add what the table has seen, where it bears on a command. The command is kept like that."""
        return command

    def decide(self, state: S, command: Any) -> Decision[S]: ...
    def view(self, state: S) -> SportView:
        """The game as others see it."""

    def headline(self, decision: Decision[S]) -> str:
        """An outcome in a few words, for a preview."""
        return decision.label

    def display(self, state: S) -> dict[str, str]: ...
    def offers(self, state: S, context: PlayContext = EMPTY_CONTEXT) -> Sequence[Offer]: ...
    def guide(self, state: S, context: PlayContext = EMPTY_CONTEXT) -> Guide: ...
    def clock(self, state: S) -> Clock | None:
        return None

    def game_clock(self, state: S) -> GameClock | None:
        """None while no game clock counts: in a game of plays or cards, in overtime, and after the final."""
        return None

    def lead_in(self, state: S, command: Command) -> Json | None:
        """What must be entered before a past command can be entered again, where an amendment has taken that away."""
        return None

    def board(self, state: S) -> BoardPlan: ...
    def report(self, state: S, events: Sequence[Event]) -> GameReport:
        """`events` are those that still stand, as `read_event` gives them."""


def new_offer(group: str, name: str, label: str, kind: str, **fields: object) -> Offer:
    return Offer(name, label, group, {"type": kind, **fields})


def tried(
    offer: Offer, commands: Mapping[str, type[Command]], decide: Callable[[Any], object], **sample: object
) -> Offer:
    """The offer with its obstacle filled in by asking the rules, so that the two can never disagree."""
    try:
        decide(validate_tagged(commands, offer.command | sample))
    except Refusal as refusal:
        return Offer(
            offer.id, offer.label, offer.group, offer.command, offer.needs, offer.detail,
            refusal.message, refusal.overridable,
        )  # fmt: skip
    return offer


NO_GAME = ("no_game", "There is no game yet: start one first.")


@dataclass(frozen=True, slots=True)
class Game:
    sport_name: str
    sport: Sport[Any]
    game_id: str
    revision: int
    state: Any

    def moved_to(self, state: Any) -> "Game":
        return Game(self.sport_name, self.sport, self.game_id, self.revision + 1, state)

    def view(self) -> GameView:
        return {
            "sport": self.sport_name,
            "game_id": self.game_id,
            "revision": self.revision,
            **self.sport.view(self.state),
        }

    def parse(self, data: Json) -> Command:
        return parse(self.sport, data)


def parse(sport: Sport[Any], data: Json) -> Command:
    commands: dict[str, type[Command]] = {**sport.commands, "undo": Undo, "redo": Redo, "amend": Amend}
    return validate_tagged(commands, data)


def read_event(source: Sport[Any] | Sequence[type[Event]], document: Json) -> Event:
    """An event of a type that `source` does not know is a plain `Event`. Raises `WrongShape`."""
    classes: Sequence[Any] = source if isinstance(source, Sequence) else source.event_types
    kind: type[Event] = next((kind for kind in classes if document.get("type") in _names(kind)), Event)
    return read_as(kind, document, growing=True)


@cache
def _names(kind: type) -> tuple[str, ...]:
    """The values of an event class's `type` literal."""
    return get_args(get_type_hints(kind)["type"])

"""All that a tournament remembers. A team is known by its name."""

from dataclasses import dataclass, replace
from enum import StrEnum

from buzzboard.common import Json, name_key
from buzzboard.sport import Member, Side


class Stage(StrEnum):
    CHECK_IN = "check_in"
    SEEDING = "seeding"
    BRACKET = "bracket"


class How(StrEnum):
    PLAYED = "played"
    PAPER = "paper"
    FORFEIT = "forfeit"
    WITHDRAWAL = "withdrawal"
    BYE = "bye"


def same_journal(one: str | None, other: str | None) -> bool:
    """Revisions and `seq`s can be compared only within one journal: a restored table counts them out again.

    None is a journal whose id was not heard.
    """
    return one == other or None in (one, other)


@dataclass(frozen=True, slots=True)
class Team:
    name: str
    coach: str | None = None
    colour: str | None = None
    waiver: str | None = None
    withdrawn: bool = False
    short_name: str | None = None


@dataclass(frozen=True, slots=True)
class Inspected:
    inspection_id: str
    table: str
    seq: int
    team: str
    status: str
    roster: tuple[Member, ...] = ()
    journal_id: str | None = None
    ruleset: str | None = None
    """None if it was heard before rules were compared."""
    limits: Json | None = None

    def came_before(self, other: "Inspected") -> bool:
        """Whether that is certain, as it is only within one table's journal."""
        return self.table == other.table and same_journal(self.journal_id, other.journal_id) and self.seq < other.seq


@dataclass(frozen=True, slots=True)
class Result:
    winner: Side
    how: How
    home_score: int = 0
    away_score: int = 0

    @property
    def automatic(self) -> bool:
        """It follows from who is in the match, and is worked out afresh when that changes."""
        return self.how in (How.WITHDRAWAL, How.BYE)


@dataclass(frozen=True, slots=True)
class Match:
    key: str
    label: str
    stage: Stage
    round: int
    home: str | None = None
    away: str | None = None
    sources: tuple[str, ...] = ()
    """The two matches whose winners meet here, or whose losers do."""
    of_losers: bool = False
    clocks: bool = False
    attempt: int = 1
    """Rises when the desk voids a game, so that the tables' word of it no longer counts."""
    table: str | None = None
    held: bool = False
    game_id: str | None = None
    journal_id: str | None = None
    revision: int = 0
    """The game's, at its last final or at the undo of one. Nothing older can change the result."""
    result: Result | None = None
    in_question: bool = False
    """It has begun, and an earlier result no longer sends these teams here."""
    kept: bool = False
    """The desk has ruled that it stands all the same."""
    dispute: str | None = None
    """A table's final that differs from the result."""
    dismissed: tuple[str, ...] = ()

    @property
    def begun(self) -> bool:
        return self.game_id is not None or (self.result is not None and not self.result.automatic)

    @property
    def teams(self) -> tuple[str, ...]:
        return tuple(name for name in (self.home, self.away) if name)

    def outcome(self, *, loser: bool = False) -> str | None:
        if self.result is None or self.in_question:
            return None
        return self.home if (self.result.winner is Side.HOME) != loser else self.away

    def voided(self) -> "Match":
        fresh = replace(self, table=None, game_id=None, journal_id=None, revision=0, result=None, dispute=None)
        return replace(fresh, attempt=self.attempt + 1, in_question=False, kept=False)


@dataclass(frozen=True, slots=True)
class Tournament:
    id: str
    name: str
    rules: Json
    """As `new_game` takes them."""
    limits: Json | None = None
    """What inspection goes by. None in a tournament that began before they were kept."""
    stage: Stage = Stage.CHECK_IN
    teams: tuple[Team, ...] = ()
    inspections: tuple[Inspected, ...] = ()
    """In the order in which they were heard."""
    old_inspections: tuple[str, ...] = ()
    """Those of earlier tournaments, which brokers still retain."""
    lots: tuple[str, ...] = ()
    seeds: tuple[str, ...] = ()
    seeds_by_hand: bool = False
    matches: tuple[Match, ...] = ()
    first_attempt: int = 1
    """Rises when a draw is taken back, so that the next one's matches get ids of their own."""
    online: tuple[str, ...] = ()
    resting: tuple[str, ...] = ()

    def match_id(self, match: Match) -> str:
        return f"{self.id}-{match.key}-{match.attempt}"

    def with_match(self, match: Match) -> "Tournament":
        return replace(self, matches=tuple(match if old.key == match.key else old for old in self.matches))

    def inspection_history(self, team: Team) -> list[Inspected]:
        """The one that stands comes last. Tables share no clock, so between two the one that was heard last is later.

        A pass under other limits has the status `other_rules`.
        """
        key = name_key(team.name)
        history: list[Inspected] = []
        for heard in self.inspections:
            if name_key(heard.team) == key:
                place = next((n for n, it in enumerate(history) if heard.came_before(it)), len(history))
                is_foreign = heard.status == "passed" and self.limits and heard.ruleset and heard.limits != self.limits
                history.insert(place, replace(heard, status="other_rules") if is_foreign else heard)
        return history

    def inspection(self, team: Team) -> Inspected | None:
        """The team's standing result."""
        return next(reversed(self.inspection_history(team)), None)

    def cleared(self) -> set[str]:
        return {
            team.name
            for team in self.teams
            if not team.withdrawn and (team.waiver or ((found := self.inspection(team)) and found.status == "passed"))
        }

    @property
    def champion(self) -> str | None:
        if self.stage is not Stage.BRACKET:
            return None
        final, withdrawn = self.matches[-1], {team.name for team in self.teams if team.withdrawn}
        return None if final.outcome() in withdrawn and not final.begun else final.outcome()

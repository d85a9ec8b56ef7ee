"""All that a tournament remembers. A team is known by its name."""

import zlib
from dataclasses import dataclass, replace
from enum import StrEnum

from buzzboard.base import Json, name_key
from buzzboard.sports import Member, Side


class Format(StrEnum):
    TOURNAMENT = "tournament"
    SEASON = "season"


class Stage(StrEnum):
    """A season's regular games are its `seeding`, and its playoffs its `bracket`."""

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


def owner_of(match_id: str) -> str:
    """The id of the season or tournament that a match is in."""
    return match_id.partition("-")[0]


@dataclass(frozen=True, slots=True)
class Team:
    name: str
    coach: str | None = None
    colour: str | None = None
    waiver: str | None = None
    withdrawn: bool = False
    short_name: str | None = None
    former_names: tuple[str, ...] = ()
    division: str | None = None
    logo: str | None = None
    saved: bool = False
    """It is one of the table's saved teams, so each game takes its looks and its roster as they then are."""

    @property
    def name_keys(self) -> set[str]:
        """A game or an inspection under any of these is this team's."""
        return {name_key(name) for name in (self.name, *self.former_names)}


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
    winner: Side | None
    """None in a tie, or if neither side was there."""
    how: How
    home_score: int = 0
    away_score: int = 0

    @property
    def automatic(self) -> bool:
        """It follows from who is in the match, and is worked out afresh when that changes."""
        return self.how in (How.WITHDRAWAL, How.BYE)

    @property
    def has_score(self) -> bool:
        return self.how in (How.PLAYED, How.PAPER)

    @property
    def is_tie(self) -> bool:
        return self.has_score and self.winner is None


BYE = Result(Side.HOME, How.BYE)


class Takes(StrEnum):
    WINNER = "winner"
    LOSER = "loser"
    BEATEN_HOME = "beaten_home"
    """The loser, if that is the home side. It comes to a grand final unbeaten, and so has a life left."""


@dataclass(frozen=True, slots=True)
class TeamSource:
    """Where one of a match's teams comes from."""

    takes: Takes
    match: str


@dataclass(frozen=True, slots=True)
class Report:
    """A table's latest word on a game that has not given its match the result."""

    text: str | None
    """None once its final has been undone."""
    result: Result | None
    """None unless it is a final between the match's teams."""
    table: str | None
    game_id: str | None
    """None if an earlier release kept only the text."""
    journal_id: str | None
    revision: int

    def is_of(self, game_id: str, journal_id: str | None, text: str | None) -> bool:
        if self.game_id is None:
            return self.text == text
        return self.game_id == game_id and same_journal(self.journal_id, journal_id)


@dataclass(frozen=True, slots=True)
class Final:
    """One game, as it stood at one of its finals."""

    game_id: str
    journal_id: str | None
    revision: int


@dataclass(frozen=True, slots=True)
class Match:
    key: str
    label: str
    stage: Stage
    round: int
    home: str | None = None
    away: str | None = None
    sources: tuple[TeamSource, ...] = ()
    """Home's and away's. There are none where the teams were drawn."""
    losers_side: bool = False
    clocks: bool = False
    attempt: int = 1
    """Rises when the desk voids a game, so that the tables' word of it no longer counts."""
    table: str | None = None
    sent_to: str | None = None
    """The table that the desk last chose for it."""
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
    reports: tuple[Report, ...] = ()
    dismissed: tuple[str, ...] = ()
    """The texts of reports."""

    @property
    def title(self) -> str:
        return f"{self.home} v {self.away}"

    @property
    def final(self) -> Final | None:
        """The table's final that is the standing result. A result from paper, or a forfeit, has none."""
        if self.game_id and self.result and self.result.how is How.PLAYED:
            return Final(self.game_id, self.journal_id, self.revision)
        return None

    @property
    def dispute(self) -> Report | None:
        """The first report that awaits the desk: a final that differs from the result, or offers one."""
        for report in self.reports:
            agrees = self.result and report.result and replace(report.result, how=self.result.how) == self.result
            if report.text and report.text not in self.dismissed and not agrees:
                return report
        return None

    @property
    def stamp(self) -> str:
        """Changes with whatever the desk should see before it rules on this match."""
        seen = self.teams, self.result, self.dispute and self.dispute.text, self.in_question
        return f"{zlib.crc32(repr(seen).encode()):08x}"

    @property
    def decided(self) -> bool:
        return self.result is not None and not self.in_question

    @property
    def begun(self) -> bool:
        return self.game_id is not None or (self.result is not None and not self.result.automatic)

    @property
    def teams(self) -> tuple[str, ...]:
        return tuple(name for name in (self.home, self.away) if name)

    def outcome(self, *, loser: bool = False) -> str | None:
        if self.result is None or self.result.winner is None or self.in_question:
            return None
        return self.home if (self.result.winner is Side.HOME) != loser else self.away

    def is_settled_without(self, game_id: str) -> bool:
        """By a walkover, or by another game. A result from paper may be this game's own."""
        if self.result is None or self.result.how is How.PAPER:
            return False
        return self.result.how is not How.PLAYED or self.game_id != game_id

    def clashes_with(self, other: "Match") -> bool:
        return self.table == other.table or not set(self.teams).isdisjoint(other.teams)

    def between(self, home: str | None, away: str | None) -> "Match":
        """With other teams, of whom nothing has been announced or reported."""
        return replace(self, home=home, away=away, table=None, result=None, reports=())

    def voided(self) -> "Match":
        fresh = replace(self, table=None, game_id=None, journal_id=None, revision=0, result=None, reports=())
        return replace(fresh, attempt=self.attempt + 1, in_question=False, kept=False)


@dataclass(frozen=True, slots=True)
class Draw:
    """How a season's games were drawn, so that a late team gets the like."""

    within_divisions: bool
    round_robins: int | None
    """None if the weeks end in the middle of one."""
    weeks: int
    clocks: bool


@dataclass(frozen=True, slots=True)
class Tournament:
    """A tournament's day, or a season."""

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
    strays: tuple[str, ...] = ()
    """The games with no match id whose finals have been heard."""
    voided: tuple[tuple[str, int], ...] = ()
    """Each game that the desk has voided, with its match's `revision` at the time."""
    format: Format = Format.TOURNAMENT
    inspects: bool = True
    """A team gets no game until it has passed inspection."""
    draw: Draw | None = None
    qualifiers: int | None = None
    """How many of the seeds are in the bracket, unless all are. A bracket of one has no games."""
    on_tables: tuple[str, ...] = ()
    """The ids of a season's matches that are on a table now. Any other that has begun is adjourned."""

    @property
    def is_season(self) -> bool:
        return self.format is Format.SEASON

    @property
    def allows_ties(self) -> bool:
        """Before the bracket. A season takes a tie from paper under any rules."""
        return self.is_season or self.rules_allow_ties

    @property
    def rules_allow_ties(self) -> bool:
        return bool(self.rules.get("football", {}).get("overtime", {}).get("ties"))

    def match_id(self, match: Match) -> str:
        return f"{self.id}-{match.key}-{match.attempt}"

    def with_match(self, match: Match) -> "Tournament":
        return replace(self, matches=tuple(match if old.key == match.key else old for old in self.matches))

    def team_called(self, name: str) -> Team | None:
        key = name_key(name)
        return next((team for team in self.teams if key in team.name_keys), None)

    def entered_as(self, name: str) -> str:
        """The desk's name for the team that a table calls so. A stranger's is left as it is."""
        return team.name if (team := self.team_called(name)) else name

    def withdrawn(self) -> set[str]:
        return {team.name for team in self.teams if team.withdrawn}

    def rounds_reached(self) -> set[int]:
        """The seeding rounds in which a game has begun, or up to whose end nothing is left to play."""
        seeding = [match for match in self.matches if match.stage is Stage.SEEDING]
        first_open = min((match.round for match in seeding if match.result is None), default=None)
        return {match.round for match in seeding if match.begun or first_open is None or match.round < first_open}

    def inspection_history(self, team: Team) -> list[Inspected]:
        """The one that stands comes last. Tables share no clock, so between two the one that was heard last is later.

        A pass under other limits has the status `other_rules`.
        """
        keys = team.name_keys
        history: list[Inspected] = []
        for heard in self.inspections:
            if name_key(heard.team) in keys:
                place = next((n for n, it in enumerate(history) if heard.came_before(it)), len(history))
                is_foreign = heard.status == "passed" and self.limits and heard.ruleset and heard.limits != self.limits
                history.insert(place, replace(heard, status="other_rules") if is_foreign else heard)
        return history

    def inspection(self, team: Team) -> Inspected | None:
        """The team's standing result."""
        return next(reversed(self.inspection_history(team)), None)

    def cleared(self) -> set[str]:
        def has_passed(team: Team) -> bool:
            return (found := self.inspection(team)) is not None and found.status == "passed"

        playing = (team for team in self.teams if not team.withdrawn)
        return {team.name for team in playing if not self.inspects or team.waiver or has_passed(team)}

    def is_under_way(self, match: Match) -> bool:
        is_unfinished = match.begun and match.result is None
        return is_unfinished and (not self.is_season or self.match_id(match) in self.on_tables)

    def has_its_table(self, match: Match) -> bool:
        """It is offered there, or being played there."""
        return bool(match.table) and match.result is None and (not match.begun or self.is_under_way(match))

    @property
    def ended_without_playoffs(self) -> bool:
        return self.qualifiers == 1

    def is_left_unplayed(self, match: Match) -> bool:
        """A season's regular games were ended without it, and the desk has not sent it to a table since."""
        return self.is_season and match.stage is not self.stage and match.held and match.result is None

    @property
    def over(self) -> bool:
        """The final is decided, though perhaps nobody won it. With no playoffs, no game that counts is undecided."""
        if self.ended_without_playoffs:
            return all(match.result or self.is_left_unplayed(match) for match in self.matches)
        return self.stage is Stage.BRACKET and self.matches[-1].decided

    @property
    def champion(self) -> str | None:
        """A team that has withdrawn is champion only if it won its last game first."""
        if self.ended_without_playoffs:
            return self.seeds[0] if self.over else None
        winner = self.matches[-1].outcome() if self.over else None
        if winner not in self.withdrawn():
            return winner
        final = self.matches[-1]
        is_decider = any(source.takes is Takes.BEATEN_HOME for source in final.sources)
        last_game = self.matches[-2] if is_decider and len(final.teams) < 2 else final
        return winner if last_game.begun else None

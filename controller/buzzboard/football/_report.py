"""The play-by-play, the drive chart and the box score, from the events that still stand."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from typing_extensions import TypedDict

from buzzboard.football._drives import Drive, drives_in
from buzzboard.football._events import GAINS, Loss, Notice, Penalised, Played, PlayKind, Scored, Turnover
from buzzboard.football._state import State
from buzzboard.football._terms import LAST_QUARTER, OVERTIME
from buzzboard.football._words import yard_line
from buzzboard.sport import Event, GameReport, Sheet, Side

_RUSHES = (PlayKind.RUN, PlayKind.SCRAMBLE)
_PASSES = (PlayKind.COMPLETE, PlayKind.INCOMPLETE, PlayKind.INTERCEPTED)
_STOPS = {PlayKind.SACK: "Sacks", PlayKind.INTERCEPTED: "Interceptions"}
_PERIODS = ("1st", "2nd", "3rd", "4th", "OT")


class FootballCharts(TypedDict):
    drives: list[Drive]


def report(state: State, events: Sequence[Event]) -> GameReport:
    drives = drives_in(events)
    rows: list[Sequence[str | int]] = [
        (
            *(state.name(drive.team), _PERIODS[drive.quarter - 1], yard_line(state, drive.team, drive.start)),
            *(drive.plays, drive.end - drive.start, drive.outcome),
        )
        for drive in drives
    ]
    drive_sheet = Sheet("Drives", ("Team", "Quarter", "From", "Plays", "Yards", "Result"), rows)
    box_score = (_by_quarter(state), _by_team(state, events))
    return GameReport(
        box_score, (*_by_figure(state, events), drive_sheet), _play_by_play(events), FootballCharts(drives=drives)
    )


def _by_quarter(state: State) -> Sheet:
    overtime = state.quarter == OVERTIME or state.home.by_quarter[-1] or state.away.by_quarter[-1]
    shown = OVERTIME if overtime else LAST_QUARTER
    rows: list[Sequence[str | int]] = [
        (state.name(side), *state.team(side).by_quarter[:shown], state.team(side).score) for side in Side
    ]
    return Sheet("Score by quarter", ("Team", *_PERIODS[:shown], "Total"), rows)


def _by_team(state: State, events: Sequence[Event]) -> Sheet:
    counts: dict[str, Counter[str]] = {side: Counter() for side in Side}
    yards: dict[str, Counter[str]] = {side: Counter() for side in Side}
    for team, event in _counted(events):
        kind = event.kind if isinstance(event, Played) else event.type
        counts[team][kind] += 1
        if isinstance(event, Played | Penalised):
            yards[team][kind] += event.yards

    def row(label: str, totals: dict[str, Counter[str]], *kinds: str) -> Sequence[str | int]:
        return (label, *(sum(totals[side][kind] for kind in kinds) for side in Side))

    rows = (
        row("First downs", counts, "first_down"),
        row("Total yards", yards, *GAINS),
        row("Rushes", counts, *_RUSHES),
        row("Rushing yards", yards, *_RUSHES),
        row("Passes thrown", counts, *_PASSES),
        row("Passes caught", counts, PlayKind.COMPLETE),
        row("Passing yards", yards, PlayKind.COMPLETE),
        row("Times sacked", counts, PlayKind.SACK),
        row("Turnovers", counts, "turnover"),
        row("Punts", counts, PlayKind.PUNT),
        row("Kick return yards", yards, PlayKind.KICK_RETURN),
        row("Penalties", counts, "penalty"),
        row("Penalty yards", yards, "penalty"),
        row("Sack yards", yards, PlayKind.SACK),
        *_corrected_points(state, events),
    )
    return Sheet("Team totals", ("Statistic", *map(state.name, Side)), rows)


def _corrected_points(state: State, events: Sequence[Event]) -> Sequence[Sequence[str | int]]:
    """How the plays come to the score, where a correction has parted the two."""
    played = [sum(it.points for it in events if isinstance(it, Scored) and it.team is side) for side in Side]
    corrected = [state.team(side).score - points for side, points in zip(Side, played, strict=True)]
    return [("Points from plays", *played), ("Points by correction", *corrected)] if any(corrected) else []


def _counted(events: Sequence[Event]) -> Iterator[tuple[Side, Event]]:
    """The events that a box score counts, each with its team. A one-play round is left out, with its turnovers."""
    in_one_play_round = False
    for event in events:
        if isinstance(event, Played):
            in_one_play_round = event.ball_on is not None and event.down is None
        lost_on_downs = isinstance(event, Turnover) and event.how is Loss.DOWNS
        if event.team and not lost_on_downs and not (in_one_play_round and isinstance(event, Played | Turnover)):
            yield event.team, event


_FIGURE_COLUMNS = (
    *("Rushes", "Rush yards", "Catches", "Catch yards", "Passes", "Completed", "Pass yards", "Return yards"),
    *("Points", "Tackles", "Sacks", "Interceptions"),
)


def _credits(event: Event, team: Side) -> Iterator[tuple[Side, str | None, dict[str, int]]]:
    """Each figure that had a part in an event of `team`'s: its side, its number if given, and what it earned."""
    if isinstance(event, Scored):
        yield team, event.player, {"Points": event.points}
    if not isinstance(event, Played):
        return
    if event.kind in _RUSHES:
        yield team, event.player, {"Rushes": 1, "Rush yards": event.yards}
    if event.kind is PlayKind.KICK_RETURN:
        yield team, event.player, {"Return yards": event.yards}
    if event.kind in _PASSES:
        yield team, event.passer, {"Passes": 1}
    if event.kind is PlayKind.COMPLETE:
        yield team, event.player, {"Catches": 1, "Catch yards": event.yards}
        yield team, event.passer, {"Completed": 1, "Pass yards": event.yards}
    yield team.other, event.defender, {_STOPS.get(event.kind, "Tackles"): 1}


def _by_figure(state: State, events: Sequence[Event]) -> Iterator[Sheet]:
    figures: dict[Side, defaultdict[str, Counter[str]]] = {side: defaultdict(Counter) for side in Side}
    for team, event in _counted(events):
        for side, number, credit in _credits(event, team):
            if number:
                figures[side][number].update(credit)
    for side, totals in figures.items():
        names = {player.number: player.name or "" for player in state.squad(side).roster}
        columns = [column for column in _FIGURE_COLUMNS if any(column in total for total in totals.values())]
        rows: list[Sequence[str | int]] = [
            (f"#{number} {names.get(number, '')}".strip(), *(totals[number][column] for column in columns))
            for number in sorted(totals, key=int)
        ]
        if rows:
            yield Sheet(f"{state.name(side)} figures", ("Figure", *columns), rows)


def _play_by_play(events: Sequence[Event]) -> Sheet:
    rows: list[list[str]] = []
    quarter, free_play = 1, 0
    for event in events:
        if isinstance(event, Played | Notice):
            quarter = event.quarter
        if event.type in ("step", "last_play"):
            continue
        if event.type == "free_play":
            free_play = len(rows)
        elif event.type == "penalty_declined" and free_play:
            del rows[free_play]  # The play that stands comes next.
            free_play = 0
        text = event.text
        if isinstance(event, Scored):
            text += f" ({event.home_score}-{event.away_score})"
        follows_its_play = isinstance(event, Scored) or event.type in ("first_down", "turnover", "override")
        if rows and follows_its_play:
            rows[-1][-1] += f" {text}"
        else:
            rows.append([_PERIODS[quarter - 1], event.situation if isinstance(event, Played) else "", text])
    return Sheet("Play by play", ("Quarter", "Situation", "Play"), rows)

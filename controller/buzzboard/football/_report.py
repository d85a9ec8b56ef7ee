"""The play-by-play, the drive chart and the box score, from the events that still stand."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from buzzboard.common._messages import Json, plain
from buzzboard.football._events import GAINS, PlayKind
from buzzboard.football._state import State
from buzzboard.football._terms import LAST_QUARTER, OVERTIME
from buzzboard.football._words import yard_line
from buzzboard.sport._commands import Side
from buzzboard.sport._protocol import GameReport, Sheet

_RUSHES = (PlayKind.RUN, PlayKind.SCRAMBLE)
_PASSES = (PlayKind.COMPLETE, PlayKind.INCOMPLETE, PlayKind.INTERCEPTED)
_KICKS = {PlayKind.PUNT: "Punt", PlayKind.FIELD_GOAL: "Field goal", PlayKind.MISSED_FIELD_GOAL: "Missed field goal"}
_PERIODS = ("1st", "2nd", "3rd", "4th", "OT")


def report(state: State, events: Sequence[Json]) -> GameReport:
    drives = _drives(events)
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
        box_score, (*_by_figure(state, events), drive_sheet), _play_by_play(events), {"drives": plain(drives)}
    )


def _by_quarter(state: State) -> Sheet:
    overtime = state.quarter == OVERTIME or state.home.by_quarter[-1] or state.away.by_quarter[-1]
    shown = OVERTIME if overtime else LAST_QUARTER
    rows: list[Sequence[str | int]] = [
        (state.name(side), *state.team(side).by_quarter[:shown], state.team(side).score) for side in Side
    ]
    return Sheet("Score by quarter", ("Team", *_PERIODS[:shown], "Total"), rows)


def _by_team(state: State, events: Sequence[Json]) -> Sheet:
    counts: dict[str, Counter[str]] = {side: Counter() for side in Side}
    yards: dict[str, Counter[str]] = {side: Counter() for side in Side}
    for event in events:
        # Losing the ball on downs is not a turnover in a box score, and a one-play round is not part of the totals.
        if event["team"] and event.get("how") != "downs" and not _tie_break(event):
            kind = event["kind"] if event["type"] == "play" else event["type"]
            counts[event["team"]][kind] += 1
            yards[event["team"]][kind] += event.get("yards", 0)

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
    )
    return Sheet("Team totals", ("Statistic", *map(state.name, Side)), rows)


def _tie_break(event: Json) -> bool:
    return event["type"] == "play" and event["ball_on"] is not None and event["down"] is None


_FIGURE_COLUMNS = (
    *("Rushes", "Rush yards", "Catches", "Catch yards", "Passes", "Completed", "Pass yards", "Return yards"),
    *("Points", "Tackles", "Sacks", "Interceptions"),
)


def _credits(event: Json) -> Iterator[tuple[str, dict[str, int]]]:
    """Each role in an event, with what it adds to the figure that filled it."""
    kind, yards = event.get("kind"), event.get("yards", 0)
    if "points" in event:
        yield "player", {"Points": event["points"]}
    if kind in _RUSHES:
        yield "player", {"Rushes": 1, "Rush yards": yards}
    if kind == PlayKind.KICK_RETURN:
        yield "player", {"Return yards": yards}
    if kind in _PASSES:
        yield "passer", {"Passes": 1}
    if kind == PlayKind.COMPLETE:
        yield "player", {"Catches": 1, "Catch yards": yards}
        yield "passer", {"Completed": 1, "Pass yards": yards}
    stops: dict[str | None, str] = {PlayKind.SACK: "Sacks", PlayKind.INTERCEPTED: "Interceptions"}
    yield "defender", {stops.get(kind, "Tackles"): 1}


def _by_figure(state: State, events: Sequence[Json]) -> Iterator[Sheet]:
    figures: dict[Side, defaultdict[str, Counter[str]]] = {side: defaultdict(Counter) for side in Side}
    for event in events:
        for role, credit in _credits(event):
            if event.get(role) and not _tie_break(event):
                team = Side(event["team"])
                figures[team.other if role == "defender" else team][event[role]].update(credit)
    for side, totals in figures.items():
        names = {player.number: player.name or "" for player in state.sheet(side).roster}
        columns = [column for column in _FIGURE_COLUMNS if any(column in total for total in totals.values())]
        rows: list[Sequence[str | int]] = [
            (f"#{number} {names.get(number, '')}".strip(), *(totals[number][column] for column in columns))
            for number in sorted(totals, key=int)
        ]
        if rows:
            yield Sheet(f"{state.name(side)} figures", ("Figure", *columns), rows)


@dataclass(slots=True)
class _Drive:
    team: Side
    quarter: int
    start: int
    end: int
    plays: int = 0
    outcome: str = "Under way"


_ENDINGS = {
    "touchdown": "Touchdown",
    "safety": "Safety",
    "half_time": "Half-time",
    "overtime": "End of regulation",
    "final": "End of game",
}


def _drives(events: Sequence[Json]) -> list[_Drive]:
    drives: list[_Drive] = []
    drive: _Drive | None = None
    for event in events:
        if event["type"] == "play" and event["down"] is not None:
            if drive is None or drive.team != event["team"]:
                if drive:
                    drive.outcome = "Corrected"
                drive = _Drive(Side(event["team"]), event["quarter"], event["ball_on"], event["ball_on"])
                drives.append(drive)
            drive.plays += 1
            drive.end = event["ball_on"] + (event["yards"] if event["kind"] in GAINS else 0)
        ending = _ENDINGS.get(event["type"]) or _KICKS.get(event.get("kind", ""))
        if drive and (outcome := ending or event.get("how", "").capitalize()):
            drive.outcome, drive = outcome, None
    return drives


def _play_by_play(events: Sequence[Json]) -> Sheet:
    rows: list[list[str | int]] = []
    quarter = 1
    for event in events:
        quarter = event.get("quarter", quarter)
        if event["type"] in ("step", "last_play"):
            continue
        if rows and (event["type"] in ("first_down", "turnover", "override") or "points" in event):
            rows[-1][2] = f"{rows[-1][2]} {event['text']}"
        else:
            rows.append([_PERIODS[quarter - 1], event.get("situation", ""), event["text"]])
        if "points" in event:
            rows[-1][2] = f"{rows[-1][2]} ({event['home_score']}-{event['away_score']})"
    return Sheet("Play by play", ("Quarter", "Situation", "Play"), rows)

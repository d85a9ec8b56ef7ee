"""Saved teams as records, combined with the table's inspections, and their logos. Use on the journal's thread only.

A team that has been inspected is listed even if it was never saved. If it was both saved and inspected, its roster
comes from whichever happened later. Logos are notes in the journal, so that backups include them.
"""

import secrets
from dataclasses import dataclass, replace
from typing import cast

from typing_extensions import TypedDict

from buzzboard.base import Json, Logo, NotFound, Refusal, StoredType, logo_from_base64, name_key, to_json
from buzzboard.inspection.rules import InspectionStatus, members, read_figure
from buzzboard.inspection.storage import ListedInspection, find_inspection, latest_inspections
from buzzboard.sports import Member
from buzzboard.store.journal import Journal, NoteType
from buzzboard.store.records import (
    CreateRecord,
    JournalHistory,
    Move,
    Plan,
    Record,
    RecordType,
    ReopenRecord,
    SimplePlanner,
)
from buzzboard.teams.rules import COMMANDS, STORED, SaveTeam, Team, TeamCommand

TEAM = "team"
MAX_TEAMS = 1000
MAX_LOGOS = 500


class ListedTeam(TypedDict):
    name: str
    short_name: str | None
    coach: str | None
    colour: str | None
    logo: str | None
    roster: list[Member]
    roster_failed: bool
    """True if the roster comes from a failed inspection. It is shown so that it can be fixed, but no game uses it."""
    revision: int
    """0 for a team that has been inspected but never saved."""


class _Summary(ListedTeam):
    team_id: str
    seq: int
    former_names: list[str]
    removed: bool
    roster_of: str | None


def _listed(team: Team, revision: int) -> ListedTeam:
    return ListedTeam(
        name=team.name, short_name=team.short_name, coach=team.coach, colour=team.colour, logo=team.logo,
        roster=members(read_figure(row.cells) for row in team.rows), roster_failed=False, revision=revision,
    )  # fmt: skip


def _summarize(record: Record[Team]) -> _Summary:
    team = record.state
    return {
        **_listed(team, record.revision),
        "team_id": record.id,
        "seq": record.seq,
        "former_names": list(team.former_names),
        "removed": team.removed,
        "roster_of": team.roster_of,
    }


TEAM_RECORD = RecordType(TEAM, TEAM, STORED, lambda team: f"The team {team.name}", _summarize, (_Summary,))


@dataclass(frozen=True, slots=True)
class TeamSources:
    """The saved team and the latest inspection that share one name."""

    saved: _Summary | None = None
    inspected: ListedInspection | None = None

    @property
    def roster_from(self) -> ListedInspection | None:
        """The inspection that the roster comes from, or None if the saved roster is used."""
        saved, inspected = self.saved, self.inspected
        if saved is None or inspected is None or inspected["seq"] > saved["seq"]:
            return inspected
        return inspected if saved["roster_of"] == inspected["inspection_id"] and not saved["removed"] else None

    def blank(self, name: str) -> Team:
        """A new team. One that was removed comes back with only its former names."""
        return Team(name, former_names=tuple(self.saved["former_names"] if self.saved else ()))

    @property
    def listed(self) -> ListedTeam | None:
        saved, inspected = self.saved, self.roster_from
        if saved and not saved["removed"]:
            listed = cast(ListedTeam, {key: value for key, value in saved.items() if key in ListedTeam.__annotations__})
        elif inspected:
            listed = _listed(Team(inspected["team"]), saved["revision"] if saved else 0)
        else:
            return None
        if inspected:
            listed["roster"] = inspected["roster"]
            listed["roster_failed"] = inspected["status"] is InspectionStatus.FAILED
        return listed


def team_sources(history: JournalHistory) -> dict[str, TeamSources]:
    """Every team's sources, by the `name_key` of its name."""
    summaries = [summary.value for summary in reversed(history.summaries_as(_Summary, TEAM, MAX_TEAMS))]
    sources = {name_key(saved["name"]): TeamSources(saved) for saved in summaries}
    renamed_at = {name_key(name): saved["seq"] for saved in summaries for name in saved["former_names"]}
    for inspected in latest_inspections(history):
        key = name_key(inspected["team"])
        if inspected["seq"] > renamed_at.get(key, -1):
            sources[key] = replace(sources.get(key, TeamSources()), inspected=inspected)
    return sources


def list_teams(history: JournalHistory) -> list[ListedTeam]:
    return [listed for _, sources in sorted(team_sources(history).items()) if (listed := sources.listed)]


def load_team(history: JournalHistory, sources: TeamSources) -> Team | None:
    if (listed := sources.listed) is None:
        return None
    record = history.record(TEAM, sources.saved["team_id"]) if sources.saved and not sources.saved["removed"] else None
    team: Team = record.state if record else sources.blank(listed["name"])
    if inspected := sources.roster_from:
        inspection = find_inspection(history, inspected["inspection_id"]).state
        return replace(team, rows=tuple(slot.row for slot in inspection.slots))
    return team


def no_such_team(name: str) -> NotFound:
    return NotFound(f"This table has no team called {name[:80]}.")


def with_saved_teams(history: JournalHistory, new_game: Json) -> Json:
    """Fill in whatever a `new_game` leaves out of each team from the saved team of that name.

    A team may be renamed during a season, so a match also finds it by a former name that no other team has taken.
    """
    sources, completed = team_sources(history), dict(new_game)
    if new_game.get("match_id"):
        sources = {
            name_key(name): it for it in sources.values() if it.saved for name in it.saved["former_names"]
        } | sources
    for side in ("home", "away"):
        given = new_game.get(side)
        if isinstance(given, dict) and (listed := sources.get(name_key(str(given.get("name"))), TeamSources()).listed):
            saved = to_json(listed) | ({"roster": []} if listed["roster_failed"] else {})
            wanted = (field for field in ("colour", "short_name", "logo", "roster") if not given.get(field))
            completed[side] = given | {field: saved[field] for field in wanted if saved[field]}
    return completed


@dataclass(frozen=True, slots=True)
class TeamPlanner(SimplePlanner[TeamCommand]):
    history: JournalHistory
    noun = TEAM
    commands = COMMANDS
    stale_message = "That team has been saved or changed on another device meanwhile. Go back, and open it again."

    def plan(self, command: TeamCommand, request: Json, current: Record[Team] | None) -> Plan[Team]:
        all_sources = team_sources(self.history)
        name = command.was if isinstance(command, SaveTeam) and command.was else command.name
        sources = all_sources.get(name_key(name), TeamSources())
        listed, team = sources.listed, load_team(self.history, sources)
        if command.if_revision not in (None, listed["revision"] if listed else 0):
            raise Refusal("stale_revision", self.stale_message)
        if isinstance(command, SaveTeam) and (team or not command.was):
            other = all_sources.get(name_key(command.name), sources)
            if other is not sources and other.listed:
                advice = "Open that one, or choose another name."
                raise Refusal("name_taken", f"This table already has a team called {command.name}. {advice}")
            roster_of = sources.roster_from["inspection_id"] if sources.roster_from else None
            team = (team or sources.blank(command.name)).updated_by(command, roster_of)
        elif team:
            team = replace(team, removed=True)
        else:
            raise no_such_team(name)
        move = Move(team, f"{team.name} {'removed' if team.removed else 'saved'}")
        if sources.saved:
            return ReopenRecord(sources.saved["team_id"], change=lambda _: move, if_absent=no_such_team(name))
        if sum(each.saved is not None for each in all_sources.values()) >= MAX_TEAMS:
            raise Refusal("too_many_teams", f"A table saves at most {MAX_TEAMS} teams.")
        return CreateRecord(TEAM_RECORD, secrets.token_hex(6), move)


@dataclass(frozen=True, slots=True)
class StoredLogo:
    base64: str


LOGO_NOTE = NoteType("logo:", StoredType(StoredLogo, [lambda old: {"base64": old["text"]}]))


def save_logo(journal: Journal, logo: Logo) -> str:
    """Returns the logo's id. The same picture is saved only once."""
    if LOGO_NOTE.read(journal, logo.id) is None:
        if journal.count_notes(LOGO_NOTE.prefix) >= MAX_LOGOS:
            raise Refusal("too_many_logos", f"This table holds {MAX_LOGOS} logos, and has no room for another.")
        LOGO_NOTE.write(journal, StoredLogo(logo.base64), logo.id)
    return logo.id


def find_logo(journal: Journal, logo_id: str) -> Logo | None:
    return logo_from_base64(note.base64) if (note := LOGO_NOTE.read(journal, logo_id)) else None

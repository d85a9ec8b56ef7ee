"""Lists, saves and exports a table's teams."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from typing_extensions import TypedDict

from buzzboard.base import Json, Logo, name_key
from buzzboard.base.spreadsheets import Row
from buzzboard.inspection.storage import find_inspection, list_inspections
from buzzboard.store.records import JournalHistory, Recorder, RecordStore
from buzzboard.teams.rules import Team
from buzzboard.teams.storage import (
    ListedTeam,
    TeamPlanner,
    TeamSources,
    find_logo,
    load_team,
    no_such_team,
    save_logo,
    team_sources,
)

MAX_PAST_INSPECTIONS = 5


class PastWeight(TypedDict):
    grams: Decimal
    passed: bool
    inspected: str
    """When that inspection began."""


class WholeTeam(ListedTeam):
    rows: Sequence[Row]
    weights: dict[str, list[PastWeight]]
    """By jersey number: the figure's weight at each of the team's last five inspections here, the latest first."""


def team_details(history: JournalHistory, name: str) -> WholeTeam:
    listed, team = _find(history, name)
    return {**listed, "rows": team.rows, "weights": _past_weights(history, team)}


def team_and_logo(history: JournalHistory, name: str) -> tuple[Team, Logo | None]:
    team = _find(history, name)[1]
    return team, find_logo(history.journal, team.logo) if team.logo else None


def _find(history: JournalHistory, name: str) -> tuple[ListedTeam, Team]:
    sources = team_sources(history).get(name_key(name), TeamSources())
    listed, team = sources.listed, load_team(history, sources)
    if listed is None or team is None:
        raise no_such_team(name)
    return listed, team


def _past_weights(history: JournalHistory, team: Team) -> dict[str, list[PastWeight]]:
    names = {name_key(name) for name in (team.name, *team.former_names)}
    own = [listed for listed in list_inspections(history) if name_key(listed["team"]) in names]
    weights: dict[str, list[PastWeight]] = {}
    for listed in own[:MAX_PAST_INSPECTIONS]:
        for slot in find_inspection(history, listed["inspection_id"]).state.slots:
            if slot.weight and (number := slot.figure.number):
                weight = PastWeight(grams=slot.weight.grams, passed=not slot.overweight, inspected=listed["started"])
                weights.setdefault(number, []).append(weight)
    return weights


class Teams:
    def __init__(self, store: RecordStore) -> None:
        self.store = store
        self._recorder = Recorder(TeamPlanner(store.history), store.history)

    async def command(self, request: Json) -> None:
        await self.store.submit(partial(self._recorder.submit, request))

    async def save_logo(self, logo: Logo) -> str:
        return await self.store.submit(partial(save_logo, self.store.journal, logo))

"""Lists, saves and exports a table's teams."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from typing_extensions import TypedDict

from buzzboard.base import Json, Logo, name_key
from buzzboard.base.spreadsheets import Row
from buzzboard.inspection.storage import find_inspection, list_inspections
from buzzboard.store.records import Recorder, RecordStore
from buzzboard.teams.rules import Team
from buzzboard.teams.storage import (
    ListedTeam,
    TeamPlanner,
    TeamSources,
    find_logo,
    list_teams,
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


class Teams:
    def __init__(self, store: RecordStore) -> None:
        self._store = store
        self._recorder = Recorder(TeamPlanner(store.history), store.history)

    async def listed(self) -> list[ListedTeam]:
        return await self._store.query(list_teams)

    async def command(self, request: Json) -> None:
        await self._store.submit(partial(self._recorder.submit, request))

    async def save_logo(self, logo: Logo) -> str:
        return await self._store.submit(partial(save_logo, self._store.journal, logo))

    async def details_of(self, name: str) -> WholeTeam:
        def read() -> WholeTeam:
            listed, team = self._find(name)
            return {**listed, "rows": team.rows, "weights": self._weights(team)}

        return await self._store.read(read)

    async def with_logo(self, name: str) -> tuple[Team, Logo | None]:
        def read() -> tuple[Team, Logo | None]:
            team = self._find(name)[1]
            return team, find_logo(self._store.journal, team.logo) if team.logo else None

        return await self._store.read(read)

    def _find(self, name: str) -> tuple[ListedTeam, Team]:
        sources = team_sources(self._store.history).get(name_key(name), TeamSources())
        listed, team = sources.listed, load_team(self._store.history, sources)
        if listed is None or team is None:
            raise no_such_team(name)
        return listed, team

    def _weights(self, team: Team) -> dict[str, list[PastWeight]]:
        names = {name_key(name) for name in (team.name, *team.former_names)}
        own = [listed for listed in list_inspections(self._store.history) if name_key(listed["team"]) in names]
        weights: dict[str, list[PastWeight]] = {}
        for listed in own[:MAX_PAST_INSPECTIONS]:
            for slot in find_inspection(self._store.history, listed["inspection_id"])[0].state.slots:
                if slot.weight and (number := slot.figure.number):
                    weight = PastWeight(
                        grams=slot.weight.grams, passed=not slot.overweight, inspected=listed["started"]
                    )
                    weights.setdefault(number, []).append(weight)
        return weights

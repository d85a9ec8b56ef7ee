"""The desk's side of a hall: passes the tables' reports to the desk, and publishes what each table needs from it."""

import asyncio
import contextlib
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence

import aiomqtt

from buzzboard.base import Json, write_json
from buzzboard.base.caches import put_bounded
from buzzboard.feed.address import ROOT
from buzzboard.game.storage import is_final
from buzzboard.hall.listener import HallListener, TableStatus
from buzzboard.hall.protocol import PROTOCOL, upgrade_advice
from buzzboard.league.rules import Fact, Fixtures, GameFact, TablesFact, Tournament, assignments, fixtures
from buzzboard.league.service import Desk
from buzzboard.system.broadcaster import Broadcaster

MAX_RECEIPTS = 500
"""The most finals that are acknowledged to one table, so that its message stays small."""


def inspection_rules(state: Tournament | None) -> Json | None:
    """The open tournament's inspection rules, or None once it is over."""
    if state and state.limits and not state.over:
        rules = {"name": state.name, "ruleset": state.rules["name"], "limits": state.limits}
        return rules if state.inspects else rules | {"inspects": False}
    return None


def voided_games(state: Tournament | None, tables: Mapping[str, TableStatus]) -> dict[str, str]:
    """By table, the `match_id` of a game that was begun for this tournament and no longer counts."""
    if state is None:
        return {}
    matches, voided = {state.match_id(match): match for match in state.matches}, {}
    for table, status in tables.items():
        if status.game and (match_id := status.game.get("match_id")) and match_id.startswith(f"{state.id}-"):
            match = matches.get(match_id)
            if match is None or (not is_final(status.game) and match.is_settled_without(status.game["game_id"])):
                voided[table] = match_id
    return voided


class DeskPublisher:
    def __init__(self, desk: Desk, hall: HallListener, repeat_s: float) -> None:
        self._desk, self._hall, self._repeat_s = desk, hall, repeat_s
        self._topics = Broadcaster()
        self._offered_to: set[str] = set()
        self._on_offer: dict[str, str] = {}
        """The `match_id` that each table is offered."""
        self._fixtures: dict[str, Fixtures | None] = {}
        """Each table's fixtures, cached until the tournament changes."""
        self._receipts: dict[str, dict[str, int]] = defaultdict(dict)
        """By table and game id, the revision of each final that the desk has dealt with, whether or not it counted."""
        self._online: set[str] = set()
        hall.on_fact, hall.on_final = self._receive, desk.box_scores.receive
        desk.on_change, desk.on_recorded = self._post_offers, self._acknowledge

    async def publish(self, client: aiomqtt.Client) -> None:
        """Publish each table's `assignment` and `tournament` topics, for as long as this connection lasts."""
        with self._topics.read() as reader:
            repeat_at = time.monotonic() + self._repeat_s
            while True:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(repeat_at - time.monotonic()):
                        await reader.woken.wait()
                if time.monotonic() >= repeat_at:
                    repeat_at = time.monotonic() + self._repeat_s
                    self._post_status(again=True)
                for post in reader.take():
                    await client.publish(f"{ROOT}/{post.topic}", post.payload, qos=1, retain=True)

    def _receive(self, fact: Fact) -> None:
        if isinstance(fact, TablesFact):
            self._resend_to_arrivals(set(fact.online))
        self._desk.receive(fact)

    def _resend_to_arrivals(self, online: set[str]) -> None:
        """A table that was away cannot see that its offer was cleared, so the clearing is sent again."""
        arrived, self._online = online - self._online, online
        for table in arrived:
            if not self._topics.get(f"{table}/assignment"):
                self._topics.post(f"{table}/assignment", "", again=True)
        if arrived:
            self._post_status(again=True)

    def _acknowledge(self, facts: Sequence[Fact]) -> None:
        for fact in facts:
            if isinstance(fact, GameFact) and fact.result:
                put_bounded(self._receipts[fact.table], fact.game_id, fact.revision, MAX_RECEIPTS)
        self._post_status()

    def _post_offers(self) -> None:
        assert self._desk.record
        state = self._desk.record.state
        offers = assignments(state)
        self._on_offer, self._fixtures = {table: offer["match_id"] for table, offer in offers.items()}, {}
        self._offered_to |= {*offers, *state.online}
        for table in self._offered_to:
            self._topics.post(f"{table}/assignment", write_json(offers[table]) if table in offers else "")
        self._post_status()

    def _post_status(self, *, again: bool = False) -> None:
        state = self._desk.record.state if self._desk.record else None
        voided = voided_games(state, self._hall.tables)
        for_all = {"protocol": PROTOCOL, "running": inspection_rules(state), "repeats_s": self._repeat_s}
        for table in self._hall.tables:
            own = {"offer": self._on_offer.get(table), "voided": voided.get(table), "finals": self._receipts[table]}
            if state and table not in self._fixtures:
                self._fixtures[table] = fixtures(state, table)
            season = {"season": found} if (found := self._fixtures.get(table)) else {}
            self._topics.post(f"{table}/tournament", write_json(for_all | own | season), again=again)
        upgrades = [
            upgrade_advice(table, status.protocol_number, PROTOCOL)
            for table, status in self._hall.tables.items()
            if status.online and status.protocol_number != PROTOCOL
        ]
        self._desk.show_tables(list(voided.values()), upgrades)

"""What stands between this table and the desk: the offer, the results on their way, and whether it can be heard."""

import logging
from collections.abc import Callable
from functools import partial
from typing import NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from buzzboard.base import MAX_MESSAGE_BYTES, BuzzboardError, LenientModel, read_json, validate, write_json
from buzzboard.game.storage import SavedGame, is_final
from buzzboard.hall.desk_messages import Assignment, TournamentNews, read_assignment
from buzzboard.inspection.storage import TournamentRules
from buzzboard.league.rules import Fixtures
from buzzboard.store.journal import Commit, Store
from buzzboard.system.broadcaster import Broadcaster

log = logging.getLogger(__name__)

MISSED_REPEATS = 3
"""A desk that has missed this many of its repeats is taken to be gone."""
CONFIRM_S = 5.0
"""Long enough for a broker that is connected to have sent all that it retains."""


class DeskContact(TypedDict):
    unreachable: bool
    """The hall's broker or its arena is down, or cannot be reached. Never on a table that has its own desk."""
    results_waiting: int
    """Finals of tournament games that the desk has yet to receive."""
    voided_match: str | None
    """The `match_id` of the game on the table, if the desk has voided it."""
    season: NotRequired[Fixtures]
    """The games that can be picked, while a season is open."""
    is_own: NotRequired[bool]
    """With a `season`: its desk and its standings are among this table's pages."""


class DeskNews(TournamentNews):
    season: Fixtures | None = None


class Kept(LenientModel):
    """All that outlasts a restart."""

    offer: Assignment | None = None
    played: tuple[str, str, str] | None = None
    """The `match_id` and the teams of an offer that was played to its end. A broker may go on repeating it."""
    waiting: dict[str, int] = Field(default_factory=dict)
    """The revision of each final that the desk has yet to receive, by game id."""
    last_final: tuple[str, int] | None = None
    """So that a final which is still on the table after a restart is not counted again."""
    repeats_s: float | None = None
    voided: str | None = None
    tournament_is_on: bool = False
    """Then any final may be a match's, though it was begun from New game."""
    season: Fixtures | None = None
    picked: dict[str, str] = Field(default_factory=dict)
    """The `match_id` of each game in `waiting`, so that it is not picked again while the desk is out of reach."""


def _match_of(offer: Assignment) -> tuple[str, str, str]:
    return offer.match_id, offer.home.name, offer.away.name


class DeskLink:
    """Times are monotonic. A desk that never says how often it repeats itself is trusted while its broker answers."""

    def __init__(self, store: Store, console: Broadcaster, clock: Callable[[], float]) -> None:
        self.on_rules: Callable[[TournamentRules | None], None] = lambda _: None
        self._store = store
        self._console = console
        self._clock = clock
        self._match_on_table: str | None = None

    def listen_to(self, desk: str) -> None:
        """Begin afresh, as on joining a hall or leaving one. The last desk's offer does not follow the table."""
        self._note = f"offer_on_{desk}"
        self._kept = Kept()
        self._news: bytes | None = None
        self._received: dict[str, int] = {}
        self._offer_is_from_disk = False
        self._unreachable = self._in_hall = False
        self._heard_at = self._unconnected_at = self._clock()
        self._post()

    @property
    def offer(self) -> Assignment | None:
        offer = self._kept.offer
        return offer if offer and _match_of(offer) != self._kept.played else None

    def view(self) -> DeskContact:
        voided = self._kept.voided
        contact = DeskContact(
            unreachable=self._unreachable,
            results_waiting=len(self._kept.waiting),
            voided_match=voided if voided == self._match_on_table else None,
        )
        if season := self._kept.season:
            played = set(self._kept.picked.values())
            contact["season"] = season | {"games": [game for game in season["games"] if game[0] not in played]}
            contact["is_own"] = not self._in_hall
        return contact

    async def open(self) -> None:
        if note := await self._store.submit(partial(self._store.journal.note, self._note)):
            try:
                self._kept = validate(Kept, read_json(note.encode(), 2 * MAX_MESSAGE_BYTES))
            except BuzzboardError as error:
                log.warning("Passed over the offer that was kept: %s", error)
        self._offer_is_from_disk = self._kept.offer is not None
        self._heard_at = self._unconnected_at = self._clock()
        self._post()

    def receive_offer(self, payload: bytes) -> None:
        self._offer_is_from_disk = False
        self._keep(offer=read_assignment(payload, self._kept.offer))

    def receive_news(self, payload: bytes, retained: bool) -> None:
        """What a broker has retained may be from a desk that is long gone."""
        if not retained:
            self._heard_at = self._clock()
        if payload == self._news:
            return
        self._news = payload
        try:
            news = validate(DeskNews, read_json(payload)) if payload else DeskNews(running=None)
        except BuzzboardError as error:
            log.warning("Ignored a message from the desk: %s", error)
            return
        self.on_rules(news.running)
        offer, self._received = self._kept.offer, news.finals
        if offer and news.repeats_s and news.offer != offer.match_id:
            offer = None
        waiting = self._not_received(self._kept.waiting)
        is_on = news.running is not None and news.season is None
        self._keep(
            offer=offer, waiting=waiting, repeats_s=news.repeats_s, voided=news.voided, tournament_is_on=is_on,
            season=news.season,
        )  # fmt: skip

    def game_changed(self, game: SavedGame | None) -> None:
        self._match_on_table = game["match_id"] if game else None
        if game is None or not self._concerns_the_desk(game):
            self._post()
            return
        kept, match = self._kept, (game["match_id"], game["home"]["name"], game["away"]["name"])
        game_id, revision = final = game["game_id"], game["revision"]
        if not is_final(game):
            waiting = {other: it for other, it in kept.waiting.items() if other != game_id}
            self._keep(waiting=waiting, played=None if kept.played == match else kept.played)
        elif final != kept.last_final:
            played = match if kept.offer and _match_of(kept.offer) == match else kept.played
            waiting = self._not_received({**kept.waiting, game_id: revision})
            picked = {**kept.picked, game_id: game["match_id"] or ""}
            self._keep(waiting=waiting, played=played, last_final=final, picked=picked)
        else:
            self._post()

    def watch(self, *, connected: bool, failed: bool, in_hall: bool) -> None:
        """Called often, with the state of the link to the desk's broker. At first it is neither."""
        now, repeats_s = self._clock(), self._kept.repeats_s
        silent = repeats_s is not None and now - self._heard_at > MISSED_REPEATS * repeats_s
        contact = in_hall, in_hall and (failed or silent)
        if contact != (self._in_hall, self._unreachable):
            self._in_hall, self._unreachable = contact
            self._post()
        if not connected:
            self._unconnected_at = now
        elif repeats_s is None and now - self._unconnected_at > CONFIRM_S:
            # This desk gives no receipts, and does not say that it has withdrawn an offer. Its broker must do.
            self._keep(waiting={}, offer=None if self._offer_is_from_disk else self._kept.offer)

    def _concerns_the_desk(self, game: SavedGame) -> bool:
        return game["match_id"] is not None or (self._kept.tournament_is_on and game["sport"] == "football")

    def _not_received(self, finals: dict[str, int]) -> dict[str, int]:
        return {game_id: revision for game_id, revision in finals.items() if self._received.get(game_id) != revision}

    def _keep(self, **changes: object) -> None:
        kept = self._kept.model_copy(update=changes)
        kept = kept.model_copy(update={"picked": {it: kept.picked[it] for it in kept.picked if it in kept.waiting}})
        if kept != self._kept:
            self._kept = kept
            self._store.log(Commit(notes={self._note: write_json(kept)}))
        self._post()

    def _post(self) -> None:
        self._console.post("assignment", write_json(self.offer))
        self._console.post("desk", write_json(self.view()))

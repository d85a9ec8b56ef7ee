"""Every table's state as the broker tells it, for the scoreboards."""

import logging
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import ConfigDict, Field, StrictBool, StrictInt

from buzzboard.common._bulletin import Bulletin
from buzzboard.common._errors import BuzzboardError, Malformed
from buzzboard.common._messages import Identifier, Json, Model, Name, read_json, validate, write_json
from buzzboard.mqtt._address import ROOT, Address
from buzzboard.mqtt._link import Link
from buzzboard.sport._commands import Side

log = logging.getLogger(__name__)

MAX_TABLES = 256


class Heard(Model):
    """The least that a message must have. Fields that we do not know are passed on."""

    model_config = ConfigDict(extra="ignore")


class _Status(Heard):
    online: StrictBool


class HeardTeam(Heard):
    name: Name
    score: Annotated[int, Field(strict=True, ge=0, le=9999)]


class HeardGame(Heard):
    game_id: Identifier
    revision: StrictInt
    phase: str
    home: HeardTeam
    away: HeardTeam
    winner: Side | None = None
    match_id: Identifier | None = None


class _Event(Heard):
    journal_id: str
    seq: StrictInt
    type: str


class _Topic(Heard):
    table: Identifier


_SHAPES: dict[str, type[Heard]] = {
    "status": _Status,
    "game": HeardGame,
    "events": _Event,
    **dict.fromkeys(("board", "clock", "box_score", "health"), Heard),
}


@dataclass(slots=True)
class Seen:
    online: bool = False
    game: Json | None = None
    last_event: tuple[str, int] = field(default=("", 0))


class Hall:
    def __init__(self, address: Address) -> None:
        self.tables: dict[str, Seen] = {}
        self.bulletin = Bulletin()
        """Each table's topics, under `<table>/`."""
        self.link = Link(address, [f"{ROOT}/+/{topic}" for topic in _SHAPES], self.hear)
        self.link.on_change = self._link_changed

    def listing(self) -> list[Json]:
        return [{"table": name, "online": seen.online, "game": seen.game} for name, seen in sorted(self.tables.items())]

    def hear(self, topic: str, payload: bytes, retained: bool) -> None:
        root, table, kind = [*topic.split("/", 2), "", ""][:3]
        if root != ROOT or kind not in _SHAPES:
            return
        try:
            data = read_json(payload) if payload else None
            if data is not None:
                validate(_SHAPES[kind], data)
            self._take(self._table(table), table, kind, data)
        except BuzzboardError as error:
            log.warning("Passed over a message on %r: %s", topic[:100], error)

    def _table(self, name: str) -> Seen:
        if name not in self.tables:
            validate(_Topic, {"table": name})
            if len(self.tables) >= MAX_TABLES:
                raise Malformed(f"there are already {MAX_TABLES} tables")
            self.tables[name] = Seen()
        return self.tables[name]

    def _take(self, seen: Seen, table: str, kind: str, data: Json | None) -> None:
        if kind == "events":
            if data and (data["journal_id"] != seen.last_event[0] or data["seq"] > seen.last_event[1]):
                seen.last_event = data["journal_id"], data["seq"]
                self.bulletin.announce(f"{table}/events", write_json(data))
            return
        if kind == "status":
            seen.online = bool(data and data["online"])
        elif kind == "game":
            seen.game = data
        self.bulletin.post(f"{table}/{kind}", write_json(data))

    def _link_changed(self) -> None:
        if not self.link.connected:
            for table, seen in self.tables.items():
                self._take(seen, table, "status", {"online": False})

"""What a table tells the world: retained topics for the brokers, and a direct line for its own console."""

from collections import deque
from collections.abc import Callable
from typing import Any

from buzzboard.common._bulletin import Bulletin
from buzzboard.common._messages import Json, write_json
from buzzboard.table._keeper import Standing

RESULTS_KEPT = 200
"""How many past finals are published again on connecting to a broker."""


class Feed:
    def __init__(self, table: str, journal_id: str) -> None:
        self._stamp = {"table": table, "journal_id": journal_id}
        self._results: deque[str] = deque()
        self._fields: set[str] = set()
        self.retained = Bulletin()
        self.console = Bulletin()

    def post(self, topic: str, value: Any, *, again: bool = False) -> None:
        payload = write_json(value)
        self.retained.post(topic, payload, again=again)
        self.console.post(topic, payload, again=again)

    def events(self, events: list[tuple[int, str]]) -> None:
        for _, body in events:
            self.console.announce("events", body)

    def game(self, standing: Standing, console: Callable[[], Json]) -> None:
        game, view = standing.game, standing.view
        self._post_or_clear("game", write_json(view) if view else None)
        fields: dict[str, str] = {}
        if game and view:
            fields = game.sport.display(game.state)
            for side in ("home", "away"):
                fields |= {f"{side}_name": view[side]["name"], f"{side}_score": str(view[side]["score"])}
            if standing.was_final:
                self.result(view)
        self._fields |= fields.keys()
        for name in self._fields:
            self._post_or_clear(f"display/{name}", fields.get(name))
        box_score = game and standing.box_score and write_json({"game_id": game.game_id, "sheets": standing.box_score})
        self._post_or_clear("box_score", box_score or None)
        self.console.post("play", lambda: write_json(console()))

    def result(self, view: Json) -> None:
        """Publish a final, or clear one that was undone."""
        topic = f"results/{view['game_id']}"
        self.retained.post(topic, write_json(self._stamp | view) if view["winner"] else "")
        if topic not in self._results:
            self._results.append(topic)
        if len(self._results) > RESULTS_KEPT:
            self.retained.forget(self._results.popleft())

    def _post_or_clear(self, topic: str, payload: str | None) -> None:
        if payload or self.retained.get(topic):
            self.retained.post(topic, payload or "")

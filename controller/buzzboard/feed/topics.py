"""What a table tells the world: retained topics for the brokers, and a direct line for its own console."""

from collections import defaultdict, deque
from collections.abc import Mapping
from typing import Any

from buzzboard.base import Logo, minutes_and_seconds, name_key, read_json, write_json
from buzzboard.feed.address import MAX_RETAINED
from buzzboard.game.clock import GameClockView
from buzzboard.game.recorder import OnTable
from buzzboard.game.storage import SavedGame, is_final
from buzzboard.inspection.storage import SavedInspection
from buzzboard.sports import Statistics
from buzzboard.system.broadcaster import Broadcaster

_NAME_A_TEAM = ("possession", "ball_on")
"""The fields for a sign that begin with a team's name."""


def _shortened(text: str, game: SavedGame) -> str:
    for team in sorted((game["home"], game["away"]), key=lambda team: -len(team["name"])):
        if f"{text} ".startswith(f"{team['name']} "):
            return team["short_name"] + text.removeprefix(team["name"])
    return text


class Feed:
    def __init__(self, table: str, journal_id: str) -> None:
        self._stamp = {"table": table, "journal_id": journal_id}
        self._kept: dict[str, deque[str]] = defaultdict(deque)
        self._fields: set[str] = set()
        self._logos: set[str] = set()
        self._standing: dict[str, SavedInspection] = {}
        self.retained = Broadcaster()
        self.console = Broadcaster()

    def rename(self, table: str) -> None:
        """The results and inspections that are kept take the new id too."""
        self._stamp["table"] = table
        for topic in (topic for kept in self._kept.values() for topic in kept):
            if payload := self.retained.get(topic):
                self.retained.post(topic, write_json(read_json(payload, len(payload)) | self._stamp))

    def post(self, topic: str, value: Any, *, again: bool = False) -> None:
        payload = write_json(value)
        self.retained.post(topic, payload, again=again)
        self.console.post(topic, payload, again=again)

    def events(self, events: list[tuple[int, str]]) -> None:
        for _, body in events:
            self.console.announce("events", body)

    def game(self, on_table: OnTable) -> None:
        game, view = on_table.game, on_table.view
        self._show_logos(on_table.logos)  # First, so that they are there when the game names them.
        self._post_or_clear("game", write_json(view) if view else None)
        fields: dict[str, str] = {}
        if game and view:
            fields = game.sport.display(game.state)
            for side, team in (("home", view["home"]), ("away", view["away"])):
                fields |= {f"{side}_name": team["name"], f"{side}_short_name": team["short_name"]}
                fields[f"{side}_score"] = str(team["score"])
            fields |= {f"short_{name}": _shortened(fields[name], view) for name in _NAME_A_TEAM if name in fields}
            if on_table.record and on_table.record.was_finished:
                self.result(view, on_table.statistics)
        self._fields |= fields.keys()
        for name in self._fields:
            self._post_or_clear(f"display/{name}", fields.get(name))
        box_score = game and on_table.box_score and write_json({"game_id": game.game_id, "sheets": on_table.box_score})
        self._post_or_clear("box_score", box_score or None)

    def game_clock(self, clock: GameClockView | None) -> None:
        """For signs."""
        self._post_or_clear("display/game_clock", minutes_and_seconds(clock["seconds_left"]) if clock else None)
        self._post_or_clear("display/seconds_left", str(clock["seconds_left"]) if clock else None)

    def _show_logos(self, logos: Mapping[str, Logo]) -> None:
        for logo_id in self._logos ^ logos.keys():
            self.retained.post(f"logos/{logo_id}", write_json(logos[logo_id]) if logo_id in logos else "")
        self._logos = set(logos)

    def result(self, view: SavedGame, statistics: Statistics | None) -> None:
        """Publish a final, or clear one that was undone."""
        final = is_final(view)
        result = {**self._stamp, **view, "statistics": statistics}
        self._keep("results", view["game_id"], write_json(result) if final else "")
        # An arena that was away cannot see that a topic was cleared, so an undone final is also said outright.
        if view["match_id"] and (not final or self.retained.get(f"undone/{view['game_id']}")):
            self._keep("undone", view["game_id"], "" if final else write_json({**self._stamp, **view}))

    def inspection(self, result: SavedInspection) -> None:
        """It becomes its team's standing result, in place of any other."""
        team = name_key(result["team"])
        former, self._standing[team] = self._standing.get(team), result
        for it in (former, result) if former and former["inspection_id"] != result["inspection_id"] else (result,):
            payload = write_json({**self._stamp, **it, "superseded": it is not result})
            self._keep("inspections", it["inspection_id"], payload)

    def _keep(self, parent: str, name: str, payload: str) -> None:
        topic, kept = f"{parent}/{name}", self._kept[parent]
        self.retained.post(topic, payload)
        if topic not in kept:
            kept.append(topic)
        if len(kept) > MAX_RETAINED:
            self.retained.forget(kept.popleft())

    def _post_or_clear(self, topic: str, payload: str | None) -> None:
        if payload or self.retained.get(topic):
            self.retained.post(topic, payload or "")

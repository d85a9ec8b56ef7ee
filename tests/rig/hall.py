"""A hall as `buzzboard hall` sets it up: real Mosquitto, an arena, and tables."""

import contextlib
import tomllib
from urllib.parse import urlsplit

from buzzboard.cli._app import app
from tests.rig.games import SCRIMMAGE, ending
from tests.rig.mqtt import Mosquitto
from tests.rig.ports import free_port
from tests.rig.server import Server
from tests.rig.tools import until

ALL_CHECKS = {"type": "check", "items": ["numbers", "uniforms", "size", "figures", "bases", "balls"], "ok": True}


class HallRig:
    def __init__(self, folder, closing, tables, server_type=Server):
        self.folder, port = folder / "hall", free_port()
        self.set_up = ("hall", self.folder, "--tables", tables, "--address", "127.0.0.1", "--mqtt-port", port)
        with contextlib.redirect_stdout(None):
            app(list(map(str, self.set_up)), standalone_mode=False)
        self.broker = closing(Mosquitto(self.folder / "mosquitto.conf", port)).start()

        def server(name, *flags, **options):
            config = "--config", self.folder / f"{name}.toml"
            return closing(server_type(folder / name, *config, *flags, token=None, **options)).start()

        self.arena = server("arena", verb="arena")
        self.tables = {f"table{number}": server(f"table{number}", "--manual") for number in range(1, tables + 1)}
        until(lambda: sum(table["online"] for table in self.arena.get("/api/tables")["tables"]) == tables)

    def login(self, name):
        url = urlsplit(tomllib.loads((self.folder / f"{name}.toml").read_text())["broker"])
        return url.username, url.password


def desk(server, kind, **fields):
    return server.post("/api/tournament", {"type": kind, **fields})["tournament"]


def tournament(server):
    return server.get("/api/tournament")["tournament"]


def pass_inspection(table, team):
    rows = [{"number": 2, "cells": {"number": "12", "position": "QB"}}]
    for command in (
        {"type": "open", "team": team, "rows": rows},
        {"type": "type_weight", "grams": 3},
        ALL_CHECKS,
        {"type": "finish"},
    ):
        table.post("/api/inspection", command)


def new_offer(table):
    """The last match's offer stands until the arena's next one has arrived."""
    offer, played = table.state["assignment"], table.get("/api/games")["games"]
    return offer if offer and offer["match_id"] not in [listed["game"]["match_id"] for listed in played] else None


def start_match(table):
    offer = until(lambda: new_offer(table))
    return table.play({"type": "new_game"} | {key: value for key, value in offer.items() if key != "label"})


def finish_match(table, score=None):
    """The team that comes first in the alphabet wins, unless a score is given."""
    game = table.state["game"]
    return table.play(
        *SCRIMMAGE[1:], *ending(*(score or ((21, 7) if game["home"]["name"] < game["away"]["name"] else (3, 10))))
    )


def draw_games(server, teams, rounds=1, uninspected=()):
    desk(server, "new_tournament", name="Winter Open")
    desk(server, "add_teams", teams=[{"name": name} for name in teams])
    for name in teams:
        if name not in uninspected:
            desk(server, "waive", team=name, reason="known to us")
    return desk(server, "start_seeding", rounds=rounds)

"""A hall as `buzzboard hall` sets it up: real Mosquitto, a real arena, and real tables."""

import tomllib
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from tests.rig.games import SCRIMMAGE, ending
from tests.rig.mqtt import Mosquitto
from tests.rig.server import Server
from tests.rig.tools import cli, free_port, until

ALL_CHECKS = {"type": "check", "items": ["numbers", "uniforms", "size", "figures", "bases", "balls"], "ok": True}


class HallRig:
    def __init__(self, folder, closing, tables):
        self.folder, port = folder / "hall", free_port()
        self.set_up = ("hall", self.folder, "--tables", tables, "--address", "127.0.0.1", "--mqtt-port", port)
        assert cli(*self.set_up).returncode == 0
        self.broker = closing(Mosquitto(self.folder / "mosquitto.conf", port)).start()

        def server(name, *flags, **options):
            return closing(
                Server(folder / name, "--config", self.folder / f"{name}.toml", *flags, token=None, **options)
            )

        self.arena = server("arena", verb="arena")
        self.tables = {f"table{number}": server(f"table{number}", "--manual") for number in range(1, tables + 1)}
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(Server.start, (self.arena, *self.tables.values())))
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

"""The samples' inspections, and the balance that weighs for them."""

import socket
import time

from tests.rig.hall import ALL_CHECKS
from tests.rig.tools import ROOT, until
from tests.samples.driver import command

FINISH = command("finish")
QUARTERBACK = {"number": 2, "cells": {"number": "12", "position": "QB", "name": "Ace"}}


class Balance:
    """An A&D balance. It is on a socket, because a weighing stores its port's name, and a pty's is a local path."""

    def __enter__(self):
        self._listener, self._line = socket.create_server(("127.0.0.1", 0)), None
        self._listener.settimeout(15)
        self.flags = ("--scale", f"socket://127.0.0.1:{self._listener.getsockname()[1]}", "--scale-format", "and")
        return self

    def __exit__(self, *_):
        self._listener.close()
        if self._line:
            self._line.close()

    def weigh(self, server, grams):
        self._line = self._line or self._listener.accept()[0]
        self._show(server, 0, "ready")
        self._show(server, grams, "weighed")

    def _show(self, server, grams, state):
        def shown():
            self._line.sendall(f"ST,{grams:+09.2f}  g\r\n".encode())
            time.sleep(0.05)
            return server.state["scale"]["state"] == state

        until(shown)


def typed(grams):
    return command("type_weight", grams=grams)


def opening(team):
    return command("open", team=team, rows=[QUARTERBACK])


def pass_quickly(table, team):
    assert table.inspect(opening(team), typed(3), ALL_CHECKS, FINISH)["status"] == "passed"


def pass_on_the_simulated_scale(table, team):
    table.inspect(opening(team))
    until(lambda: table.server.state["scale"]["state"] == "ready")
    table.server.post("/api/scale", {"action": "place", "grams": 3.2})
    until(lambda: table.server.state["scale"]["state"] == "weighed")
    assert table.inspect(ALL_CHECKS, FINISH)["status"] == "passed"


def inspect_all(table, balance):
    table.inspect(typed(2.5))  # With no inspection open, this is for no figure.
    rows = table.server.post("/api/rosters/read", (ROOT / "tests/data/roster.csv").read_bytes())["rows"]
    bears = table.inspect(command("open", team="Bears", rows=rows))
    for grams in (3.21, 3.31):
        balance.weigh(table.server, grams)
    failed = table.inspect(*map(typed, (3.05, 3.5, "3.304", 2.9)), command("check", items=["size"], ok=True), FINISH)
    assert failed["status"] == "failed"

    failed = table.inspect(
        opening("Étoiles"), typed(4), ALL_CHECKS, command("check", items=["bases"], ok=False), FINISH
    )
    assert failed["status"] == "failed"

    table.inspect(command("resume", inspection_id=bears["inspection_id"]), command("select", index=1))
    balance.weigh(table.server, 3.29)
    passed = table.inspect(
        command("swap", index=3, cells={"number": "87", "position": "TE", "name": "=Stand-in"}),
        typed(3.1),
        command("edit", index=2, cells={"number": "0", "position": "RB", "name": "Zero", "height": "36"}),
        typed(3.05),
        command("add", cells={"number": "56", "position": "LB"}),
        typed(3),
        command("remove", index=5),
        ALL_CHECKS,
        FINISH,
    )
    assert passed["status"] == "passed"

    duplicate = command("add", cells={"number": "12", "position": "LB", "height": "45"})
    table.inspect(command("open", team="Lions", rows=rows[:3]), typed(3.3), duplicate)

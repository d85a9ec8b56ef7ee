"""Tables that send an event and the game once a second for 20 s, through Mosquitto and the arena to viewers."""

import contextlib
import re
import selectors
import socket
import subprocess
import sys
import threading
import time

import psutil

from tests.bench.figures import percentile
from tests.bench.viewers import viewer
from tests.rig.hall import HallRig, desk, finish_match, new_offer, start_match, tournament
from tests.rig.mqtt import Mosquitto
from tests.rig.server import Server
from tests.rig.tools import until

SECONDS = 20
MARK = re.compile(rb'"mark": ?"(game|event) ([0-9]+) ([0-9]+) ([0-9.]+)"')


def mqtt_viewer(port, topic):
    """A subscriber at QoS 0, read in the same way as a page's socket."""
    connection = socket.create_connection(("127.0.0.1", port))
    subscribe = b"\0\1" + len(topic).to_bytes(2) + topic.encode() + b"\0"
    connection.sendall(b"\x10\x0c\0\4MQTT\4\2\0\0\0\0" + b"\x82" + bytes([len(subscribe)]) + subscribe)
    return connection


def watch(connections, port, tables):
    """The p99 delay in ms, and how many messages did not come. Each viewer is given with how many it should get."""
    selector, arrivals, done = (
        selectors.DefaultSelector(),
        {connection: [] for connection in connections},
        threading.Event(),
    )

    def read():
        while not done.is_set():
            for key, _ in selector.select(0.1):
                arrivals[key.fileobj].append((key.fileobj.recv(1 << 18), time.monotonic()))

    for connection in connections:
        selector.register(connection, selectors.EVENT_READ)
    (reading := threading.Thread(target=read)).start()
    subprocess.run([sys.executable, "-m", "tests.bench.hall_tables", str(port), str(tables), str(SECONDS)], check=True)
    time.sleep(1)
    done.set()
    reading.join()
    delays, lost = [], 0
    for connection, expected in connections.items():
        connection.close()
        seen, tail = {}, b""
        for data, arrived in arrivals[connection]:
            for mark in MARK.finditer(tail + data):
                seen.setdefault(mark.group(1, 2, 3), (arrived - float(mark[4])) * 1000)
            tail = (tail + data)[-80:]
        delays += seen.values()
        lost += expected - len(seen)
    return percentile(delays, 99), lost


def crowd(tables, viewers, scoreboard, overview):
    """One viewer in five watches every table's game. The rest each watch one table's game and events."""
    return dict(
        (overview(), tables * SECONDS) if n % 5 == 0 else (scoreboard(f"table{n % tables}"), 2 * SECONDS)
        for n in range(viewers)
    )


def measure(folder, tables, viewers):
    with contextlib.closing(Mosquitto().start()) as broker:
        at = broker.port
        bare = crowd(
            tables,
            viewers,
            lambda table: mqtt_viewer(at, f"buzzboard/{table}/#"),
            lambda: mqtt_viewer(at, "buzzboard/+/game"),
        )
        baseline, _ = watch(bare, at, tables)
        with contextlib.closing(Server(folder / str(tables), "--broker", broker.url, verb="arena").start()) as arena:
            pages = crowd(
                tables,
                viewers,
                lambda table: viewer(arena.port, f"/live/scoreboard?table={table}"),
                lambda: viewer(arena.port, "/live/hall"),
            )
            return *watch(pages, at, tables), baseline, psutil.Process(arena.process.pid).memory_info().rss / 2**20


def recovery(folder):
    with contextlib.ExitStack() as stack:
        hall = HallRig(folder, lambda thing: stack.enter_context(contextlib.closing(thing)), 1)
        arena, table = hall.arena, hall.tables["table1"]
        desk(arena, "new_tournament", name="Open")
        desk(arena, "add_teams", teams=[{"name": name} for name in "AB"])
        for name in "AB":
            desk(arena, "waive", team=name, reason="benchmark")
        desk(arena, "start_seeding", rounds=1)
        until(lambda: new_offer(table))
        hall.broker.stop(kill=True)
        start_match(table)
        finish_match(table)
        time.sleep(3)
        returned = time.monotonic()
        hall.broker.start()
        until(lambda: tournament(arena)["matches"][0]["result"])
        return time.monotonic() - returned


def run(figures, folder):
    small, full = measure(folder, 6, 50), measure(folder, 64, 500)
    for name, (p99, lost, baseline, _) in (("6 tables, 50 viewers", small), ("64 tables, 500 viewers", full)):
        figures.show(
            f"{name}: p99 from event to viewer", p99, "ms", baseline=("Mosquitto alone", baseline), at_most=250
        )
        figures.show(f"{name}: messages lost", lost, at_most=0)
    figures.show("the arena's memory at full size", full[3], "MiB", baseline=("at a tenth", small[3]), at_most=200)
    figures.show("from the broker's return to a missed final at the desk", recovery(folder), "s", at_most=5)

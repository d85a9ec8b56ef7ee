"""Mosquitto beside amqtt as a table's own broker: from a command to the last subscriber's having the game; memory."""

import contextlib
import http.client
import json
import os
import time

import psutil

from tests.bench.figures import percentile
from tests.rig.api import TOKEN
from tests.rig.games import SCRIMMAGE, UNDO
from tests.rig.games import run as carry
from tests.rig.mqtt import ENGINES, BareClient, engine_flags
from tests.rig.server import Server

COMMANDS = 500
REST_S = 0.015


def mebibytes(table):
    """Of every process, with a page that several share counted once."""
    process = psutil.Process(table.process.pid)
    return sum(each.memory_full_info().pss for each in (process, *process.children(recursive=True))) / 2**20


def delay_ms(connection, subscribers, command):
    sent = time.monotonic()
    connection.request("POST", "/api/commands", json.dumps(command), {"Authorization": f"Bearer {TOKEN}"})
    assert all(subscriber.wait_for(b"/game") for subscriber in subscribers)
    heard = time.monotonic()
    assert json.load(connection.getresponse()).get("error") is None
    return (heard - sent) * 1000


def compare(figures, tables, crowd):
    with contextlib.ExitStack() as stack:
        sides = []
        for table in tables:
            subscribers = [stack.enter_context(contextlib.closing(BareClient(table.mqtt_port))) for _ in range(crowd)]
            for subscriber in subscribers:
                subscriber.subscribe("buzzboard/+/game", 0)
                subscriber.wait_for(b"/game")  # The retained one.
            connection = stack.enter_context(contextlib.closing(http.client.HTTPConnection("127.0.0.1", table.port)))
            sides.append((connection, subscribers, []))
        for number in range(COMMANDS):
            for connection, subscribers, delays in sides:
                delays.append(delay_ms(connection, subscribers, UNDO if number % 2 else carry(27)))
                time.sleep(REST_S)
        for name, share in (("median", 50), ("p99", 99)):
            mosquitto, amqtt = (percentile(delays, share) for _, _, delays in sides)
            figures.show(f"{crowd} subscribed: {name} on Mosquitto", mosquitto, "ms", baseline=("amqtt", amqtt))
        mosquitto, amqtt = map(mebibytes, tables)
        figures.show(f"{crowd} subscribed: memory (PSS) on Mosquitto", mosquitto, "MiB", baseline=("amqtt", amqtt))


def run(figures, folder):
    with contextlib.ExitStack() as stack:
        servers = [Server(folder / engine, "--manual", *engine_flags(engine)) for engine in ENGINES]
        tables = [stack.enter_context(contextlib.closing(server)).start() for server in servers]
        for table in tables:
            table.play(*SCRIMMAGE)
        time.sleep(0.5)
        for crowd in (1, 50):
            compare(figures, tables, crowd)
        figures.show("the machine's load over the last minute", os.getloadavg()[0])

"""From sending a command to a subscriber's having the game, on amqtt, 2,000 times each, turn about."""

import contextlib
import http.client
import json
import subprocess
import sys
import time

from tests.bench.figures import percentile
from tests.rig.api import TOKEN
from tests.rig.games import SCRIMMAGE, UNDO
from tests.rig.games import run as carry
from tests.rig.mqtt import Subscriber
from tests.rig.ports import accepts, free_port
from tests.rig.server import Server
from tests.rig.tools import until


def run(figures, folder):
    port, mqtt_port = free_port(), free_port()
    with contextlib.ExitStack() as stack:
        bare = stack.enter_context(
            subprocess.Popen(
                [sys.executable, "-m", "tests.bench.bare_handler", folder / "bare", str(port), str(mqtt_port)]
            )
        )
        stack.callback(bare.kill)
        table = stack.enter_context(
            contextlib.closing(Server(folder / "table", "--manual", "--mqtt-engine", "amqtt").start())
        )
        table.play(*SCRIMMAGE)
        until(lambda: accepts(port))
        sides = [
            (
                http.client.HTTPConnection("127.0.0.1", web),
                stack.enter_context(contextlib.closing(Subscriber(mqtt, "buzzboard/+/game"))),
                [],
            )
            for web, mqtt in ((table.port, table.mqtt_port), (port, mqtt_port))
        ]
        time.sleep(0.5)
        for number in range(2000):
            body = json.dumps((UNDO if number % 2 else carry(27)) | {"id": str(number)}).encode()
            for connection, heard, times in sides:
                heard.messages.clear()
                sent = time.monotonic()
                connection.request("POST", "/api/commands", body, {"Authorization": f"Bearer {TOKEN}"})
                assert json.load(connection.getresponse()).get("error") is None
                time.sleep(0.015)
                times.append((until(lambda heard=heard: heard.messages)[0][2] - sent) * 1000)
    ours, theirs = (times for _, _, times in sides)
    figures.show("median", percentile(ours, 50), "ms", baseline=("bare handler", percentile(theirs, 50)))
    figures.show(
        "p99", percentile(ours, 99), "ms", baseline=("bare handler", percentile(theirs, 99)), ratio_at_most=1.5
    )

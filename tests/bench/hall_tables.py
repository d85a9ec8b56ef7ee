"""Simulated tables, each on its own connection, marking every message with when it was sent."""

import json
import sys
import time

import paho.mqtt.client as paho

from tests.rig.games import SCRIMMAGE
from tests.rig.referee import Referee

port, tables, seconds = map(int, sys.argv[1:])
game, clients = Referee(*SCRIMMAGE).view, [paho.Client(paho.CallbackAPIVersion.VERSION2) for _ in range(tables)]
for number, client in enumerate(clients):
    client.connect("127.0.0.1", port)
    client.loop_start()
    client.publish(f"buzzboard/table{number}/status", '{"online": true}', qos=1)
started = time.monotonic() + 1
for second in range(seconds):
    for number, client in enumerate(clients):
        time.sleep(max(0, started + second + number / tables - time.monotonic()))
        mark = f"{number} {second} {time.monotonic()}"
        event = {"journal_id": f"j{number}", "seq": second + 1, "type": "play", "text": game["last_play"]}
        client.publish(f"buzzboard/table{number}/game", json.dumps(game | {"mark": f"game {mark}"}), qos=1)
        client.publish(f"buzzboard/table{number}/events", json.dumps(event | {"mark": f"event {mark}"}), qos=1)
time.sleep(0.5)

"""Run inside a network namespace of its own: `buzzboard start` with no flags, before and after the Wi-Fi is joined."""

import http.client
import json
import socket
import subprocess
import sys

from tests.rig.tools import BUZZBOARD

LAN = "192.168.8.5"


def ip(words):
    subprocess.run([sys.argv[1], *words.split()], check=True)


def offer(address, token):
    server = http.client.HTTPConnection(address, 8080, timeout=20)
    server.request("POST", "/api/pairing", "{}", {"Authorization": f"Bearer {token}"})
    return json.load(server.getresponse())


assert [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en", "wl"))] == []
ip("link set lo up")
with subprocess.Popen([*BUZZBOARD, "start"], stdout=subprocess.PIPE, text=True) as table:
    try:
        token = next(line for line in table.stdout if "/start#token=" in line).split("#token=")[1].strip()
        assert offer("127.0.0.1", token).items() >= {"origin": "http://127.0.0.1:8080", "lan": True}.items()
        ip("link add wlan0 type veth peer name router")
        ip(f"address add {LAN}/24 dev wlan0")
        ip("link set router up")
        ip("link set wlan0 up")
        assert offer(LAN, token)["link"] == f"http://{LAN}:8080/console#token={token}"
        socket.create_connection((LAN, 1883)).close()
    finally:
        table.terminate()

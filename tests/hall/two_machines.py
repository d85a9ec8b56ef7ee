"""A laptop and a Pi on a cable of their own. test_discovery.py runs this in a new network namespace, the laptop's."""

import contextlib
import json
import select
import socket
import subprocess
import sys
import urllib.request
from pathlib import Path

import psutil

from tests.rig.intervals import shorter
from tests.rig.joining import join, online, standing
from tests.rig.server import waiting_by
from tests.rig.tools import until

LAPTOP, LAPTOP_LATER, PI = "192.0.2.1", "192.0.2.7", "192.0.2.2"
LAUNCHER = waiting_by(shorter(keep_alive_s=2))
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Service:
    def __init__(self, stack, folder, address, port, *arguments, inside=()):
        self.url, self.log = f"http://{address}:{port}", folder.with_suffix(".log")
        command = [*inside, *LAUNCHER, *arguments, "--data", folder, "--port", str(port), "--token", "token"]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        stack.callback(self.stop)
        until(lambda: "#token=" in self.log.read_text() or self.process.poll() is not None, timeout=60)
        assert self.process.poll() is None, self.log.read_text()

    def stop(self):
        self.process.terminate()
        assert (self.process.wait(20), "Traceback" in self.log.read_text()) == (0, False), self.log.read_text()

    def get(self, path, data=None):
        with DIRECT.open(urllib.request.Request(self.url + path, data, {"Authorization": "Bearer token"})) as answer:
            return json.load(answer)

    def post(self, path, body=None):
        return self.get(path, json.dumps(body or {}).encode())


def lay_the_cable(stack, ip):
    """Gives the words that run a command on the Pi."""
    holder = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
    pi = stack.enter_context(subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
    pi.stdout.readline()
    on_pi = ["nsenter", f"--net=/proc/{pi.pid}/ns/net"]
    subprocess.run([ip, *f"link add name lan type veth peer name lan netns {pi.pid}".split()], check=True)
    for inside, address in (([], LAPTOP), (on_pi, PI)):
        for words in ("link set lo up", f"address add {address}/24 dev lan", "link set lan up"):
            subprocess.run([*inside, ip, *words.split()], check=True)
    return on_pi


def main(stack, folder, ip):
    assert not [name for name, link in psutil.net_if_stats().items() if link.isup], "this is not a new namespace"
    on_pi, everywhere = lay_the_cable(stack, ip), ("--host", "0.0.0.0")
    quiet_hall = Service(stack, folder / "quiet-hall", "127.0.0.1", 8090, "arena", "--run-broker")
    quiet_table = Service(stack, folder / "quiet-table", "127.0.0.1", 8091, "serve", "--manual")
    hall = ("arena", "--run-broker", "--mqtt-port", "2883", *everywhere)
    arena = Service(stack, folder / "arena", "127.0.0.1", 8080, *hall)
    table = Service(stack, folder / "table", PI, 8080, "serve", "--manual", *everywhere, inside=on_pi)

    (found,) = until(lambda: table.post("/api/join/search")["halls"], timeout=40)
    assert found["addresses"] == [f"{LAPTOP}:8080"]
    quiet_table.post("/api/join/search")
    standing(quiet_table, can_search=False, halls=[])
    assert [psutil.Process(it.process.pid).net_connections("udp") for it in (quiet_hall, quiet_table)] == [[], []]
    join(table, arena, found["addresses"][0])
    assert arena.post("/api/hall/cards")["cards"][0]["link"].startswith(f"http://{PI}:8080/console#token=")

    # The laptop gets another address while it runs.
    for words in (f"address del {LAPTOP}/24 dev lan", f"address add {LAPTOP_LATER}/24 dev lan"):
        subprocess.run([ip, *words.split()], check=True)
    until(lambda: LAPTOP_LATER in (folder / "table/hall.json").read_text(), timeout=60)
    standing(table, connected=True)

    # Another hall takes the place of its pages, and something else that of its broker.
    arena.stop()
    broker_port = stack.enter_context(socket.create_server((LAPTOP_LATER, 2883)))
    Service(stack, folder / "stranger", "127.0.0.1", 8080, "arena", "--run-broker", *everywhere)
    arena = Service(stack, folder / "arena", "127.0.0.1", 8081, "arena", "--run-broker", *everywhere)
    until(lambda: online(arena) == ["table1"], timeout=60)
    assert select.select([broker_port], [], [], 0)[0] == [], "the table tried the old broker's port"


if __name__ == "__main__":
    with contextlib.ExitStack() as stack:
        main(stack, Path(sys.argv[1]), sys.argv[2])

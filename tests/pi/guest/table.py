"""The installed table, by what is public: its settings, its unit, its HTTP API and its processes."""

import contextlib
import http.client
import json
from pathlib import Path

import psutil

from tests.pi.guest.system import CLONE, CONFIG, eventually, systemctl, unit_says
from tests.rig.games import KICKOFF, SCRIMMAGE

PORT = 8080
MQTT_PORT = 1883
TOKEN = "test-token"


def settings(general="", board="", scale="", cap_s=120):
    """The shipped file, with these lines added to its sections. The cap is too far off to be what stops a run."""
    text = (CLONE / "hardware/pi/buzzboard.toml").read_text()
    text = text.replace("\n[board]\n", f"\n[board]\nrun_cap_seconds = {cap_s}\n{board}\n")
    return f'token = "{TOKEN}"\n{general}\n' + text.replace("\n[scale]\n", f"\n[scale]\n{scale}\n")


def chips_held(process):
    with contextlib.suppress(FileNotFoundError):  # It has ended, or has just closed a file.
        paths = {str(link.readlink()) for link in Path(f"/proc/{process.pid}/fd").iterdir()}
        return {path for path in paths if path.startswith("/dev/gpiochip")}
    return set()


class Table:
    def __init__(self, token=TOKEN):
        self.token = token
        self._seen = 0

    def start(self, config):
        """A start is slow, so a table that has these settings already is left running."""
        if CONFIG.read_text() != config:
            systemctl("stop")
            CONFIG.write_text(config)
        systemctl("start")
        self.wait_until_ready()
        return self

    def wait_until_ready(self):
        def ready():
            with contextlib.suppress(OSError):
                return self.state["board"]["ready"]

        eventually(ready)

    @property
    def process(self):
        return psutil.Process(int(unit_says("MainPID")))

    @property
    def relay(self):
        table = self.process
        (relay,) = eventually(lambda: [child for child in table.children() if chips_held(child)])
        return relay

    @property
    def broker(self):
        table = self.process
        (broker,) = eventually(lambda: [child for child in table.children() if child.name() == "mosquitto"])
        return broker

    @property
    def processes(self):
        return self.process, self.relay

    def request(self, method, path, body=None):
        """The status and the JSON of the answer, on a new connection."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", PORT, timeout=90)) as connection:
            needs_token = data or path == "/api/settings"
            connection.request(method, path, data, {"Authorization": f"Bearer {self.token}"} if needs_token else {})
            response = connection.getresponse()
            return response.status, json.load(response)

    def ask(self, path, body=None):
        status, answer = self.request("GET" if body is None else "POST", path, body)
        assert status == 200, answer
        return answer

    @property
    def state(self):
        return self.ask("/api/state")

    def play(self, *commands):
        return [self.ask("/api/commands", command)["game"] for command in commands][-1]

    def board(self, action, **fields):
        return self.ask("/api/board", {"action": action, **fields})["board"]

    def to_kickoff(self):
        self._ready(KICKOFF, "kickoff")

    def to_scrimmage(self):
        self._ready(SCRIMMAGE, "pass")

    def _ready(self, commands, run):
        self._seen = self.play(*commands)["seq"]
        assert self.board("hold", holder="nobody")["due"]["run"] == run  # The relay process has taken the grant.

    def events(self):
        """Those since the last `to_kickoff` or `to_scrimmage`, or else all."""
        events = []
        while page := self.ask(f"/api/events?after={events[-1]['seq'] if events else self._seen}")["events"]:
            events += page
        return events

    def wait_for(self, kind):
        return eventually(lambda: next((event for event in self.events() if event["type"] == kind), None), 60)

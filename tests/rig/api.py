"""What a test asks of a table or an arena over HTTP, wherever it runs."""

import json
import tempfile
from pathlib import Path

from tests.rig.games import KICKOFF, SCRIMMAGE
from tests.rig.ports import free_port
from tests.rig.tools import until

TOKEN = "test-token"


class Api:
    """`Server` is one in a process of its own, and `InProcess` one in the test's. Both take the command's flags."""

    def __init__(self, folder, flags, verb, token, config):
        self.folder, self.token, self.verb = Path(folder), token, verb
        self.port, self.mqtt_port = free_port(), free_port()
        self._scratch = tempfile.TemporaryDirectory()
        self._flags = list(map(str, flags))
        if verb != "demo":
            self._flags += ["--data", str(folder), *(["--token", token] if token else [])]
        if config:
            (path := Path(self._scratch.name, "config.toml")).write_text(config)
            self._flags += ["--config", str(path)]

    @property
    def arguments(self):
        """A restart takes the same ports."""
        has_a_broker = self.verb != "arena" or "--run-broker" in self._flags
        ports = ["--port", str(self.port), *(["--mqtt-port", str(self.mqtt_port)] if has_a_broker else [])]
        return [self.verb, *self._flags, *ports]

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def request(self, method, path, body=None, headers=None):
        """The status and the body, parsed if it is JSON."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {self.token}"} if headers is None else headers
        status, content_type, content = self._send(method, path, data, headers)
        return status, json.loads(content) if "application/json;" in content_type else content

    def health(self, name):
        return next((part for part in self.state["health"]["parts"] if part["name"] == name), None)

    def get(self, path):
        status, answer = self.request("GET", path, headers={})
        assert status == 200, answer
        return answer

    def post(self, path, body=None):
        status, answer = self.request("POST", path, {} if body is None else body)
        assert status == 200, answer
        return answer

    def refused(self, path, body):
        """The status and the code of a request that must fail."""
        status, answer = self.request("POST", path, body)
        assert answer["error"]["message"]
        return status, answer["error"]["code"]

    def play(self, *commands):
        return [self.post("/api/commands", command)["game"] for command in commands][-1]

    def to_kickoff(self):
        return self._ready(KICKOFF, "kickoff")

    def to_scrimmage(self):
        return self._ready(SCRIMMAGE, "pass")

    def _ready(self, commands, run):
        game = self.play(*commands)
        self.board("hold", holder="nobody")  # Answered by the relay process, so it has taken the new grant.
        assert self.state["board"]["due"]["run"] == run
        return game

    def board(self, action, **fields):
        return self.post("/api/board", {"action": action, **fields})["board"]

    @property
    def state(self):
        return self.get("/api/state")

    def events(self, *types):
        events = []
        while page := self.get(f"/api/events?after={events[-1]['seq'] if events else 0}")["events"]:
            events += page
        return [event for event in events if not types or event["type"] in types]

    def wait_for(self, kind, count=1):
        return until(lambda: (events := self.events(kind))[count - 1 :] and events)[count - 1]

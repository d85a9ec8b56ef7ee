"""A real Buzzboard process, and its HTTP API."""

import contextlib
import http.client
import json
import os
import re
import signal
import subprocess
import tempfile
from pathlib import Path

import psutil

from tests.rig.games import KICKOFF, SCRIMMAGE
from tests.rig.tools import BUZZBOARD, until

TOKEN = "test-token"


class Server:
    def __init__(self, folder, *flags, env=None, verb="serve", launcher=BUZZBOARD, token=TOKEN, config=None, cwd=None):
        self.folder, self.token, self.verb = Path(folder), token, verb
        self.port = self.mqtt_port = 0
        self.process = None
        self._scratch = tempfile.TemporaryDirectory()
        self._log = Path(self._scratch.name, "log")
        self._cwd = cwd or self._scratch.name
        self._env = os.environ | (env or {})
        self._command = [*launcher, verb, *map(str, flags)]
        if verb != "demo":
            self._command += ["--data", str(folder), *(["--token", token] if token else [])]
        if config:
            (path := Path(self._scratch.name, "config.toml")).write_text(config)
            self._command += ["--config", str(path)]

    @property
    def output(self):
        return self._log.read_text()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """A restart takes the same ports."""
        ports = ["--port", str(self.port), *(["--mqtt-port", str(self.mqtt_port)] if self.verb != "arena" else [])]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(self._command + ports, stdout=log, stderr=log, env=self._env, cwd=self._cwd)
        until(lambda: "Only this machine" in self.output or self.process.poll() is not None, timeout=60)
        assert self.process.poll() is None, self.output
        self.port, self.token = re.search(r"http://127.0.0.1:(\d+)/\w+#token=(\S+)", self.output).groups()
        self.port, self.mqtt_port = int(self.port), int(re.search(r"MQTT +mqtt://127.0.0.1:(\d+)", self.output)[1])
        return self

    def _children(self, wanted):
        found = []
        if self.process.poll() is not None:
            return found
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.NoSuchProcess):
                found += [child] if wanted(child) else []
        return found

    def brokers(self):
        """Its Mosquitto, if it has one just now."""
        return self._children(lambda child: child.name() == "mosquitto")

    def relays(self):
        """Every child but Mosquitto, and the shell that becomes it."""
        return self._children(lambda child: child.name() not in ("mosquitto", "sh"))

    def relay(self):
        (child,) = self.relays()
        return child

    def broker_health(self):
        return next(part for part in self.state["health"]["parts"] if part["name"] == "broker")

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(20)

    def kill(self):
        self.stop(signal.SIGKILL)

    def close(self):
        if self.process and self.process.poll() is None:
            for process in (*psutil.Process(self.process.pid).children(), self.process):
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()
        output = self.output
        self._scratch.cleanup()
        assert "Traceback" not in output, output

    def request(self, method, path, body=None, headers=None):
        """The status and the body, parsed if it is JSON."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)) as connection:
            connection.request(
                method, path, data, {"Authorization": f"Bearer {self.token}"} if headers is None else headers
            )
            response = connection.getresponse()
            content = response.read()
        return response.status, json.loads(content) if "application/json;" in response.getheader(
            "Content-Type"
        ) else content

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

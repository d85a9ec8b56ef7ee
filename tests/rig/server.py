"""A real Buzzboard process, for what needs one: signals, pins, kills, its environment and what it prints."""

import contextlib
import http.client
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import psutil

from tests.rig.api import TOKEN, Api
from tests.rig.tools import BUZZBOARD, until

WELCOME = re.compile(r"http://127.0.0.1:(\d+)/\w+#token=(\S+)\s.*?mqtt://127.0.0.1:(\d+)\D", re.DOTALL)
"""Once it is ready, every release prints its pairing link and then its broker's address."""


def waiting_by(intervals):
    """A launcher."""
    code = f"from buzzboard.cli import main; from buzzboard.system.intervals import Intervals; main({intervals!r})"
    return sys.executable, "-c", code


class Server(Api):
    def __init__(
        self, folder, *flags, verb="serve", token=TOKEN, config=None, intervals=None, launcher=None, env=None, cwd=None
    ):
        """With no `intervals`, or with a `launcher` of its own, it waits as long as a user's does."""
        super().__init__(folder, flags, verb, token, config)
        self.process = None
        self._launcher = launcher or (waiting_by(intervals) if intervals else BUZZBOARD)
        self._log = Path(self._scratch.name, "log")
        self._cwd = cwd or self._scratch.name
        self._env = os.environ | (env or {})

    @property
    def output(self):
        return self._log.read_text()

    def start(self):
        with self._log.open("w") as log:
            command = [*self._launcher, *self.arguments]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=self._env, cwd=self._cwd)
        until(lambda: WELCOME.search(self.output) or self.process.poll() is not None, timeout=60)
        assert self.process.poll() is None, self.output
        port, self.token, mqtt_port = WELCOME.search(self.output).groups()
        self.port, self.mqtt_port = int(port), int(mqtt_port)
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

    def _send(self, method, path, data, headers):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)) as connection:
            connection.request(method, path, data, headers)
            response = connection.getresponse()
            return response.status, response.getheader("Content-Type"), response.read()

"""Real WebKit, which is what an iPhone runs, through WebKitGTK's WebDriver on a virtual screen."""

import base64
import contextlib
import json
import os
import signal
import subprocess
import urllib.request
from pathlib import Path

from tests.rig.ports import accepts, free_port
from tests.rig.tools import program, until

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
"""WebDriver's key for a reference to an element."""


class WebKit:
    def __init__(self):
        command = [program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
        port = free_port()
        self._url = f"http://127.0.0.1:{port}/session"
        self._driver = subprocess.Popen(
            [*command, program("WebKitWebDriver"), f"--port={port}", "--host=127.0.0.1"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._port = port

    def start(self):
        until(lambda: accepts(self._port), timeout=60)
        self._url += "/" + self._ask("", {"capabilities": {}})["sessionId"]
        return self

    def _ask(self, path, body=None):
        request = urllib.request.Request(self._url + path, None if body is None else json.dumps(body).encode())
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as answer:
            return json.load(answer)["value"]

    def open(self, url, size):
        self._ask("/window/rect", {"width": size[0], "height": size[1]})
        self._ask("/url", {"url": url})

    def evaluate(self, function):
        return self._ask("/execute/sync", {"script": f"return ({function})()", "args": []})

    def shows(self, selector, words):
        until(lambda: words in self.evaluate(f"() => document.querySelector({selector!r})?.textContent ?? ''"))

    def click(self, selector):
        until(lambda: self.evaluate("() => !document.querySelector('.tap-cover')"))
        element = self._ask("/element", {"using": "css selector", "value": selector})
        self._ask(f"/element/{element[ELEMENT]}/click", {})

    def photograph(self, name):
        if folder := os.environ.get("BUZZBOARD_SHOTS"):
            drawn = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
            self._ask("/execute/async", {"script": drawn, "args": []})
            Path(folder, f"{name}-webkit.png").write_bytes(base64.b64decode(self._ask("/screenshot")))

    def close(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._driver.pid, signal.SIGTERM)
        self._driver.wait()

"""A table or an arena in the test's own process, behind aiohttp's test server and client.

Its relay process and its Mosquitto are real. It has a thread of its own, so that a test reads from top to bottom and a
browser can visit it.
"""

import asyncio
import contextlib
import logging
import math
import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from unittest import mock

from aiohttp.test_utils import TestClient, TestServer

from buzzboard.arena import build_arena
from buzzboard.cli._app import app
from buzzboard.table import build_table
from tests.rig.api import TOKEN, Api
from tests.rig.intervals import SHORT


class SkippingClock:
    """It runs as the system's does, until a test holds it or moves it on."""

    def __init__(self):
        self._skipped_s, self._held_at = 0, None

    def __call__(self):
        return (self._held_at or time.monotonic()) + self._skipped_s

    def hold(self):
        """From now on it moves only by `skip`. A game clock takes a skip of over 5 s for the computer's sleep."""
        self._held_at = float(math.ceil(time.monotonic()))  # Whole, so that skips add up exactly.

    def skip(self, seconds):
        self._skipped_s += seconds


class _Log(logging.Handler):
    """It hears every program in this process."""

    def __init__(self):
        super().__init__(logging.WARNING)
        self.text = ""

    def emit(self, record):
        if record.name != "mqtt":  # As in a service's log: aiomqtt's own account is left out.
            self.text += self.format(record) + "\n"


def _builder(arguments):
    """The real command line reads the flags, and is stopped where it would begin to own the process."""
    verb, command = arguments[0], mock.Mock()
    with mock.patch("buzzboard.cli._app.run_async"), mock.patch(f"buzzboard.cli._serve.{verb}", command):
        app(arguments, standalone_mode=False)
    (settings, _), options = command.call_args
    return partial(build_table if verb == "serve" else build_arena, settings, **options)


class InProcess(Api):
    def __init__(self, folder, *flags, verb="serve", token=TOKEN, config=None, intervals=SHORT):
        super().__init__(folder, flags, verb, token, config)
        self.clock, self.program = SkippingClock(), None
        self._intervals = intervals
        self._thread, self._running = ThreadPoolExecutor(1, verb), None
        self._log = _Log()
        logging.getLogger().addHandler(self._log)

    @property
    def output(self):
        return self._log.text

    def start(self):
        ready = Future()
        running = self._thread.submit(asyncio.run, self._run(_builder(self.arguments), ready))
        wait([ready, running], return_when=FIRST_COMPLETED)
        self.program = ready.result() if ready.done() else running.result()
        self.token, self.mqtt_port = self.program.site.pairing.token, self.program.broker.port
        self._running = running
        return self

    async def _run(self, build, ready):
        self.loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        async with build(self.clock, self._intervals, logging.getLogger("buzzboard").warning) as program:
            server = TestServer(program.app, socket_factory=lambda *_: program.http_socket)
            await server.start_server(access_log=None, shutdown_timeout=1)
            async with TestClient(server) as self._client:
                ready.set_result(program)
                tasks = [asyncio.create_task(self._stopping.wait()), *program.tasks]
                for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                    task.result()

    def stop(self):
        """Raises whatever has ended it before its time."""
        running, self._running = self._running, None
        with contextlib.suppress(RuntimeError):  # Its loop has closed already.
            self.loop.call_soon_threadsafe(self._stopping.set)
        running.result(30)

    def close(self):
        with contextlib.ExitStack() as stack:
            stack.callback(self._scratch.cleanup)
            stack.callback(self._thread.shutdown, wait=False)
            stack.callback(logging.getLogger().removeHandler, self._log)
            if self._running:
                self.stop()
        assert "Traceback" not in self.output, self.output

    def _send(self, method, path, data, headers):
        async def exchange():
            async with self._client.request(method, path, data=data, headers=headers) as response:
                return response.status, response.headers["Content-Type"], await response.read()

        return asyncio.run_coroutine_threadsafe(exchange(), self.loop).result(20)

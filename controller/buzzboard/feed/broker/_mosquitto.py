"""Starts, checks and stops one Mosquitto process.

It must not outlive the table, even a killed one. Linux's signal on a parent's death will not do: macOS lacks it, and
it is forgotten when Mosquitto gives up root. So a shell forks a watcher and then becomes Mosquitto. The watcher waits
on a pipe from the table, and once that closes it kills Mosquitto and removes its files. The pid that it kills cannot
have passed to another process, because it also names the watcher's own session.

Neither inherits any other file of the table's, so neither can keep the relay process from seeing its own pipe close.
"""

import asyncio
import contextlib
import logging
import os
import shutil
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from pathlib import Path
from typing import Self

from buzzboard.feed.broker._config import LOOPBACK, OWNER, BrokerConfig
from buzzboard.feed.broker._mosquitto_files import rewrite_logins, write_files
from buzzboard.feed.broker._packets import ACCEPTED, login_packet
from buzzboard.system.intervals import Intervals

log = logging.getLogger(__name__)

CAN_RUN_MOSQUITTO = sys.platform != "win32"
"""Windows has neither the watcher's shell nor the signal on which Mosquitto reads its logins again."""
EXTRA_PATH = ("/usr/local/sbin", "/usr/sbin", "/opt/homebrew/sbin")
START_TIMEOUT_S = 10
EXIT_TIMEOUT_S = 1
WATCHER_SCRIPT = """
exec 3<&0 </dev/null
(trap '' HUP INT TERM; read -r _ <&3; kill -KILL $$; command -p rm -rf "$3") 2>/dev/null &
exec "$1" -c "$2" 3<&-
"""


class MosquittoError(Exception):
    """Mosquitto did not start."""


def find_mosquitto() -> str | None:
    if not CAN_RUN_MOSQUITTO:
        return None
    return shutil.which("mosquitto", path=os.pathsep.join((*os.get_exec_path(), *EXTRA_PATH)))


class Mosquitto:
    def __init__(self, process: Process, folder: Path, config: BrokerConfig, intervals: Intervals) -> None:
        assert process.stdin and process.stderr  # noqa: PT018
        self._process, self._watcher_pipe, self._config = process, process.stdin, config
        self._folder = folder
        self._intervals = intervals
        self._last_errors: list[str] = []
        self._serving = False
        self._logging = asyncio.create_task(self._log_stderr(process.stderr))
        """This task finishes when Mosquitto exits."""

    @classmethod
    async def start(cls, program: str, config: BrokerConfig, intervals: Intervals) -> Self:
        """Start Mosquitto, and return once it has accepted the table's login."""
        try:
            mosquitto = cls(*await _spawn(program, config), config, intervals)
        except OSError as error:
            raise MosquittoError(str(error)) from None
        try:
            await mosquitto._wait_until_serving()
        except BaseException:
            await mosquitto.close()
            raise
        return mosquitto

    def admit(self, config: BrokerConfig) -> None:
        """Apply new logins. On SIGHUP Mosquitto rereads them, and drops only the clients whose logins are gone."""
        if sys.platform != "win32" and config.tables != self._config.tables:
            try:
                rewrite_logins(config, self._folder)
                self._process.send_signal(signal.SIGHUP)
                self._config = config
            except OSError:  # Stop Mosquitto rather than leave the old logins. A restart writes new files.
                self._watcher_pipe.close()

    async def wait_for_failure(self) -> str:
        """Wait until Mosquitto exits or hangs, and return the reason."""
        while not (await asyncio.wait([self._logging], timeout=self._intervals.broker_check_s))[0]:
            # Try twice, since the table itself may have stalled. Running out of file descriptors is not a hang.
            with contextlib.suppress(OSError):
                if await self._try_login() is None and await self._try_login() is None:
                    return "it stopped answering"
        return await self._exit_reason()

    async def close(self) -> None:
        """Stop Mosquitto and wait for it to exit, so that its ports are free."""
        self._watcher_pipe.close()  # The watcher then kills Mosquitto and removes its files.
        if not (await asyncio.wait([self._logging], timeout=EXIT_TIMEOUT_S))[0]:
            with contextlib.suppress(ProcessLookupError):
                self._process.kill()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(EXIT_TIMEOUT_S):
                await self._process.wait()

    async def _wait_until_serving(self) -> None:
        deadline = asyncio.get_running_loop().time() + START_TIMEOUT_S
        while not (await asyncio.wait([self._logging], timeout=0.01))[0]:
            with contextlib.suppress(OSError):
                if await self._try_login() == ACCEPTED:
                    self._serving = True
                    return
            if asyncio.get_running_loop().time() > deadline:
                raise MosquittoError(f"it did not let the table in within {START_TIMEOUT_S} s")
        raise MosquittoError(await self._exit_reason())

    async def _try_login(self) -> bytes | None:
        """Return Mosquitto's reply to the table's login, or None on a timeout."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self._intervals.broker_answer_s):
                reader, writer = await asyncio.open_connection(LOOPBACK, self._config.private_port)
                with contextlib.closing(writer):
                    writer.write(login_packet(OWNER, self._config.password))
                    return await reader.read(len(ACCEPTED))
        return None

    async def _exit_reason(self) -> str:
        await self.close()
        if self._last_errors:
            return " ".join(self._last_errors).removesuffix(".")
        status = self._process.returncode or 0
        return f"it was ended by signal {-status}" if status < 0 else f"it ended with status {status}"

    async def _log_stderr(self, errors: asyncio.StreamReader) -> None:
        """Send Mosquitto's output through our log, which limits repeats and never blocks."""
        while text := (await errors.read(4096)).decode(errors="replace"):
            for line in filter(None, map(str.strip, text.splitlines())):
                if self._serving:
                    log.warning("Mosquitto: %s", line)
                else:
                    self._last_errors = [*self._last_errors[-2:], line]


async def _spawn(program: str, config: BrokerConfig) -> tuple[Process, Path]:
    config_file = write_files(config)
    # Mosquitto must not see the table's secrets, or notify systemd in the table's name.
    env = {name: value for name, value in os.environ.items() if not name.startswith(("BUZZBOARD_", "NOTIFY_SOCKET"))}
    try:
        # A separate session, so that Ctrl-C does not kill Mosquitto before the table has published "offline".
        process = await asyncio.create_subprocess_exec(
            *("/bin/sh", "-c", WATCHER_SCRIPT, "mosquitto-watcher", program, config_file, config_file.parent),
            stdin=PIPE,
            stdout=DEVNULL,
            stderr=PIPE,
            env=env,
            start_new_session=True,
        )
    except OSError:
        shutil.rmtree(config_file.parent, ignore_errors=True)
        raise
    return process, config_file.parent

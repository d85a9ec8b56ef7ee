"""Runs one Mosquitto process, and writes its config, logins and access rules (see mosquitto.conf(5)).

It must not outlive the table, even a killed one. Linux's signal on a parent's death will not do: macOS lacks it, and
it is forgotten when Mosquitto gives up root. So a shell forks a watcher and then becomes Mosquitto. The watcher waits
on a pipe from the table, and once that closes it kills Mosquitto and removes its files. The pid that it kills cannot
have passed to another process, because it also names the watcher's own session.

Neither inherits any other file of the table's, so neither can keep the relay process from seeing its own pipe close.
"""

import asyncio
import base64
import contextlib
import hashlib
import logging
import os
import shutil
import signal
import sys
import tempfile
from asyncio.subprocess import DEVNULL, PIPE, Process
from pathlib import Path
from typing import Self

from buzzboard.feed.address import ROOT
from buzzboard.feed.broker._config import LOOPBACK, MAX_PACKET_BYTES, MAX_UNREAD_BYTES, OWNER, BrokerConfig
from buzzboard.feed.broker._packets import ACCEPTED, login_packet
from buzzboard.system.files import write_private
from buzzboard.system.intervals import Intervals
from buzzboard.system.native import unprivileged_user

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
HASH_ROUNDS = 101
"""Mosquitto's own default. The passwords are random, so there is nothing to guess."""
IN_MEMORY = "/dev/shm"
"""Files go here if possible, so that a full or stalled disk delays neither starting nor stopping."""
TABLE_LIMITS = {"max_queued_messages": 10_000, "max_queued_bytes": MAX_UNREAD_BYTES, "memory_limit": 128 << 20}
HALL_LIMITS = {"max_queued_messages": 50_000, "max_queued_bytes": 64 << 20, "memory_limit": 512 << 20}
"""A desk that starts is sent every table's retained results at once, and Mosquitto drops what does not fit."""
CONFIG_FILE = "mosquitto.conf"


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
                _rewrite_logins(config, self._folder)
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
    config_file = _write_files(config)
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


def password_line(username: str, password: str) -> str:
    """As `mosquitto_passwd` writes it: PBKDF2 with SHA-512."""
    salt = os.urandom(12)
    digest = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, HASH_ROUNDS)
    return f"{username}:$7${HASH_ROUNDS}${base64.b64encode(salt).decode()}${base64.b64encode(digest).decode()}\n"


def mosquitto_files(config: BrokerConfig, folder: Path, user: str | None) -> dict[str, str]:
    """The text of each file, by its name in `folder`. Mosquitto runs as `user` if root starts it."""
    files = {CONFIG_FILE: _main_config(config, folder, user), **_logins_and_acl(config)}
    if config.private_port:
        files["private.passwords"] = password_line(config.owner, config.password)
        files["private.acl"] = _acl_for(config.owner, _owners_topics(config))
    return files


def _write_files(config: BrokerConfig) -> Path:
    """Write Mosquitto's files into a new folder, which the caller must remove. Returns the config file's path."""
    user = _mosquittos_user()
    folder = Path(tempfile.mkdtemp(prefix="buzzboard-mqtt-", dir=IN_MEMORY if os.access(IN_MEMORY, os.W_OK) else None))
    try:
        for name, text in mosquitto_files(config, folder, user).items():
            # Mosquitto reads its config as root. Only in a hall does it reread it later, as `user`.
            write_private(folder / name, text, owner=None if name == CONFIG_FILE and config.tables is None else user)
        if user:
            folder.chmod(0o711)
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder / CONFIG_FILE


def _rewrite_logins(config: BrokerConfig, folder: Path) -> None:
    for name, text in _logins_and_acl(config).items():
        write_private(folder / name, text, owner=_mosquittos_user())


def _mosquittos_user() -> str | None:
    return unprivileged_user("mosquitto", "nobody")


def _owners_topics(config: BrokerConfig) -> list[str]:
    return ["#"] if config.tables is None else ["+/assignment", "+/tournament"]


def _acl_for(username: str, may_publish: list[str]) -> str:
    writes = "".join(f"topic write {ROOT}/{topic}\n" for topic in may_publish)
    return f"\nuser {username}\ntopic read {ROOT}/#\n{writes}"


def _logins_and_acl(config: BrokerConfig) -> dict[str, str]:
    """The password and ACL files of the public port, where anyone may subscribe."""
    anyone = f"topic read {ROOT}/#\n"
    if config.tables is None:  # A display may give any name here, and only a `pattern` applies to named clients.
        return {"acl": f"{anyone}pattern read {ROOT}/#\n"}
    rules = [_acl_for(table, [f"{table}/#"]) for table in config.tables]
    logins = {config.owner: config.password, **config.tables}
    return {
        "acl": "".join([anyone, _acl_for(config.owner, _owners_topics(config)), *rules]),
        "passwords": "".join(password_line(name, password) for name, password in logins.items()),
    }


def _main_config(config: BrokerConfig, folder: Path, user: str | None) -> str:
    limits = TABLE_LIMITS if config.tables is None else HALL_LIMITS
    lines = [
        "per_listener_settings true",
        *([f"user {user}"] if user else []),
        "set_tcp_nodelay true",
        f"max_packet_size {MAX_PACKET_BYTES}",
        *(f"{name} {limit}" for name, limit in limits.items()),
        "# Nothing needs to persist: the tables and the desk say everything again when they reconnect.",
        "persistence false",
        "persistent_client_expiration 1h",
        f"listener {config.port} {config.host}",
        f"max_connections {config.max_clients}",
        "allow_anonymous true",
        f"acl_file {folder / 'acl'}",
        *([] if config.tables is None else [f"password_file {folder / 'passwords'}"]),
    ]
    if config.private_port:  # Buzzboard runs this one itself, and reads its log for the cause of a failure.
        lines += [
            f"listener {config.private_port} {LOOPBACK}",
            "allow_anonymous false",
            f"password_file {folder / 'private.passwords'}",
            f"acl_file {folder / 'private.acl'}",
            *("log_dest stderr", "log_type error", "log_timestamp false"),
        ]
    return "\n".join(lines) + "\n"

"""A service's own broker: Mosquitto, kept running, or else amqtt. Its address is the same whichever serves."""

import asyncio
import contextlib
import importlib
import logging
import math
import socket
import time
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import replace

from buzzboard.base import Unavailable
from buzzboard.feed.address import Address
from buzzboard.feed.broker._config import LOOPBACK, OWNER, BrokerConfig
from buzzboard.feed.broker._mosquitto import CAN_RUN_MOSQUITTO, Mosquitto, MosquittoError, find_mosquitto
from buzzboard.feed.broker._packets import SUPPORTED_VERSION
from buzzboard.system.intervals import DEFAULT_INTERVALS, Intervals
from buzzboard.system.sockets import listen, reachable

log = logging.getLogger(__name__)

RESTART_S = 0.2
MAX_FAILURES = 3
FAILURE_WINDOW_S = 60
REFUSAL_SHOWN_S = 600
NO_MOSQUITTO = "Mosquitto cannot start: {fault}. Fix that, or leave the choice to Buzzboard with --mqtt-engine auto."
NOT_ON_WINDOWS = "On Windows the table's own broker is always the built-in one. Use --mqtt-engine auto."


class OwnBroker:
    address: Address
    """The broker's address, with the owner's login."""
    _config: BrokerConfig

    def __init__(
        self,
        max_clients: int,
        intervals: Intervals = DEFAULT_INTERVALS,
        *,
        try_mosquitto: bool,
        allow_amqtt: bool,
        for_hall: bool = False,
    ) -> None:
        self.fault: str | None = None
        """Mosquitto's error, if it should be serving and is not."""
        self._max_clients = max_clients
        self._intervals = intervals
        self._program = find_mosquitto() if try_mosquitto else None
        self._allow_amqtt = allow_amqtt
        self._tables: Mapping[str, str] | None = {} if for_hall else None
        self._mosquitto: Mosquitto | None = None
        self._admit_to_amqtt: Callable[[BrokerConfig], None] | None = None
        self._refusal, self._refused_at = "", -math.inf
        self._stack = contextlib.AsyncExitStack()

    @contextlib.asynccontextmanager
    async def running(self, open_port: Callable[[], socket.socket]) -> AsyncIterator[list[asyncio.Task[None]]]:
        """Run the broker on the listening socket that `open_port` returns. Yields the tasks that must stay alive."""
        async with self._stack:
            self._stack.push_async_callback(self._close_mosquitto)
            await self._start(open_port)
            tasks = [asyncio.create_task(self._supervise())] if self._mosquitto else []
            try:
                yield tasks
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)

    def admit(self, tables: Mapping[str, str]) -> None:
        """In a hall, allow only these tables to publish. `tables` maps each id to its password."""
        self._tables, self._config = tables, replace(self._config, tables=tables)
        if self._mosquitto:
            self._mosquitto.admit(self._config)
        elif self._admit_to_amqtt:
            self._admit_to_amqtt(self._config)

    @property
    def _on_amqtt(self) -> bool:
        return self._admit_to_amqtt is not None

    def describe(self) -> str:
        """Say which broker is serving, and name any client that it recently refused."""
        if not self._on_amqtt:
            return "Mosquitto serves MQTT 3.1, 3.1.1 and 5." if self._mosquitto else "Mosquitto is being started again."
        why = "Mosquitto would not run, so the" if self.fault else "The"
        words = f"{why} built-in amqtt serves {SUPPORTED_VERSION} only."
        return f"{words} {self._refusal}" if time.monotonic() - self._refused_at < REFUSAL_SHOWN_S else words

    async def _start(self, open_port: Callable[[], socket.socket]) -> None:
        if not self._program and not self._allow_amqtt:
            missing = NO_MOSQUITTO.format(fault="it is not installed")
            raise Unavailable("no_mosquitto", missing if CAN_RUN_MOSQUITTO else NOT_ON_WINDOWS)
        listener = self._stack.enter_context(open_port())
        self._config = self._config_for(listener)
        if self._program:
            with listener, socket.create_server((LOOPBACK, 0)) as private:  # Mosquitto can only open ports itself.
                self._config = replace(self._config, private_port=private.getsockname()[1])
            await self._start_mosquitto()
        if self.fault:
            if not self._allow_amqtt:
                raise Unavailable("no_mosquitto", NO_MOSQUITTO.format(fault=self.fault))
            try:
                listener = listen(self._config.host, self._config.port, 0, "--mqtt-port")
            except Unavailable:  # Someone has taken it meanwhile.
                listener = open_port()
            self._stack.enter_context(listener)
            self._config = self._config_for(listener)
        if not self._mosquitto:
            await self._start_amqtt([listener])
        config = self._config
        via = (LOOPBACK, config.private_port) if config.private_port else None
        self.address = Address(reachable(config.host), config.port, username=OWNER, password=config.password, via=via)

    def _config_for(self, listener: socket.socket) -> BrokerConfig:
        host, port = listener.getsockname()[:2]
        return BrokerConfig(host, port, None, self._max_clients, tables=self._tables)

    async def _supervise(self) -> None:
        failures: list[float] = []
        while not self._on_amqtt:
            if self._mosquitto:
                self.fault = await self._mosquitto.wait_for_failure()
                await self._close_mosquitto()
            now = time.monotonic()
            failures = [then for then in failures if now - then < FAILURE_WINDOW_S] + [now]
            given_up = len(failures) >= MAX_FAILURES
            if given_up and self._allow_amqtt and await self._fall_back_to_amqtt():
                break
            # Wait before logging: systemd stops a table and its Mosquitto together, which needs no warning.
            await asyncio.sleep(self._intervals.broker_restart_s if given_up else RESTART_S)
            log.warning("Mosquitto has stopped: %s. Starting it again.", self.fault)
            await self._start_mosquitto()
        await asyncio.Event().wait()

    async def _start_mosquitto(self) -> None:
        assert self._program
        try:
            self._mosquitto, self.fault = await Mosquitto.start(self._program, self._config, self._intervals), None
            self._mosquitto.admit(self._config)  # A table may have come or gone while it started.
        except MosquittoError as fault:
            self.fault = str(fault)

    async def _close_mosquitto(self) -> None:
        if self._mosquitto:
            await self._mosquitto.close()
            self._mosquitto = None

    async def _fall_back_to_amqtt(self) -> bool:
        """Have amqtt serve on both of Mosquitto's ports, if they are free."""
        config = self._config
        with contextlib.ExitStack() as ports:
            try:
                places = (config.host, config.port), (LOOPBACK, config.private_port)
                listeners = [ports.enter_context(listen(host, port, 0, "--mqtt-port")) for host, port in places]
            except Unavailable:
                return False
            self._stack.enter_context(ports.pop_all())
        await self._start_amqtt(listeners)
        return True

    async def _start_amqtt(self, listeners: list[socket.socket]) -> None:
        if self.fault:
            log.warning(
                "Mosquitto would not run: %s. The built-in amqtt takes over, with %s only.",
                self.fault,
                SUPPORTED_VERSION,
            )
        # Import amqtt only when needed, to save memory, and in a thread, so that the relay's lease is still renewed.
        await asyncio.to_thread(importlib.import_module, "buzzboard.feed.broker._amqtt")
        from buzzboard.feed.broker._amqtt import amqtt_serving

        serving = amqtt_serving(listeners, self._config, self._refused)
        self._admit_to_amqtt = await self._stack.enter_async_context(serving)

    def _refused(self, client: str, version: str) -> None:
        other_way = "" if self.fault or not CAN_RUN_MOSQUITTO else ", or install Mosquitto and let the table use it"
        self._refusal = (
            f"A display at {client} asked for {version} and was turned away. Set it to {SUPPORTED_VERSION}{other_way}."
        )
        self._refused_at = time.monotonic()
        log.warning("%s", self._refusal)

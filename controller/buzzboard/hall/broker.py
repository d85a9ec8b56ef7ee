"""The broker that `arena --run-broker` runs, and what to do when Mosquitto will not start."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Callable

from buzzboard.base import Unavailable
from buzzboard.feed.broker import CAN_RUN_MOSQUITTO, OwnBroker
from buzzboard.system.intervals import Intervals
from buzzboard.system.sockets import ConnectionQuotas

MAX_CLIENTS = 900
NOT_INSTALLED = """\
--run-broker needs Mosquitto 2, which is not installed. Install it, and run this again:
  Debian, Ubuntu or Raspberry Pi OS:  sudo apt install mosquitto
  macOS:                              brew install mosquitto"""
FILES_DENIED = """\
Mosquitto was refused its files: {fault}.
AppArmor does that, as on Ubuntu. Allow them with these two commands, and run this again:
  echo '/{{dev/shm,tmp}}/buzzboard-mqtt-*/* r,' | sudo tee -a /etc/apparmor.d/local/mosquitto
  sudo apparmor_parser -r /etc/apparmor.d/mosquitto
If the profile in /etc/apparmor.d is called usr.sbin.mosquitto, use that name in both."""
OTHER_FAULT = """\
Mosquitto cannot start: {fault}.
Check with 'mosquitto -h' that it is version 2. Or run a broker yourself: see 'buzzboard hall --help'."""


@contextlib.asynccontextmanager
async def hall_broker(
    take_port: Callable[[], socket.socket], quotas: ConnectionQuotas, intervals: Intervals
) -> AsyncIterator[tuple[OwnBroker, list[asyncio.Task[None]]]]:
    """Yields the broker, and the tasks that must keep running."""
    # amqtt runs in this process, so its clients count against our limit on open files.
    max_clients = MAX_CLIENTS if CAN_RUN_MOSQUITTO else quotas.subscribers
    broker = OwnBroker(max_clients, intervals, try_mosquitto=True, allow_amqtt=not CAN_RUN_MOSQUITTO, for_hall=True)
    async with contextlib.AsyncExitStack() as stack:
        try:
            tasks = await stack.enter_async_context(broker.running(take_port))
        except Unavailable as error:
            if error.code != "no_mosquitto":
                raise
            raise Unavailable(error.code, _advice(broker.fault)) from None
        yield broker, tasks


def _advice(fault: str | None) -> str:
    if fault is None:
        return NOT_INSTALLED
    return (FILES_DENIED if "Unable to open" in fault else OTHER_FAULT).format(fault=fault)

"""Runs a table's Mosquitto without root. Root is given up late, since Python may be where only root can read it."""

import asyncio
import os
import pwd
import socket

import psutil

from buzzboard.feed.broker import OwnBroker


async def main():
    socket.getaddrinfo("127.0.0.1", 0)  # Loads a codec.
    if os.geteuid() == 0:
        user = pwd.getpwnam("nobody")
        os.setgroups([])
        os.setgid(user.pw_gid)
        os.setuid(user.pw_uid)
    broker = OwnBroker(10, try_mosquitto=True, allow_amqtt=False)
    async with broker.running(lambda: socket.create_server(("127.0.0.1", 0))):
        (child,) = psutil.Process().children()
        print(child.name(), child.uids().effective == os.geteuid() != 0)


asyncio.run(main())

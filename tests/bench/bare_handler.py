"""The least a table could do: commit one row off the event loop, and publish one message through amqtt."""

import asyncio
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor

import aiomqtt
from aiohttp import web

from buzzboard.feed.broker import OwnBroker


async def main(path, port, mqtt_port):
    db, thread = sqlite3.connect(path, isolation_level=None, check_same_thread=False), ThreadPoolExecutor(1)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (body)")
    listener, no_delay = socket.create_server(("127.0.0.1", mqtt_port)), (socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(*no_delay)
    broker = OwnBroker(100, try_mosquitto=False, allow_amqtt=True)
    async with (
        broker.running(lambda: listener),
        aiomqtt.Client(
            "127.0.0.1",
            mqtt_port,
            username=broker.address.username,
            password=broker.address.password,
            socket_options=[no_delay],
        ) as client,
    ):

        async def handle(request):
            body = await request.read()
            await asyncio.get_running_loop().run_in_executor(thread, db.execute, "INSERT INTO rows VALUES (?)", (body,))
            await client.publish("buzzboard/table1/game", body, qos=1, retain=True)
            return web.json_response({})

        app = web.Application()
        app.router.add_post("/api/commands", handle)
        await (runner := web.AppRunner(app, access_log=None)).setup()
        await web.TCPSite(runner, "127.0.0.1", port).start()
        await asyncio.Event().wait()


asyncio.run(main(sys.argv[1], *map(int, sys.argv[2:])))

"""Prints every table's score and events. Run it as: python docs/subscriber.py HOST PORT"""

import asyncio
import json
import sys

import aiomqtt


async def main(host: str, port: int) -> None:
    last_seq: dict[str, int] = {}
    async with aiomqtt.Client(host, port) as client:
        await client.subscribe([("buzzboard/+/game", 1), ("buzzboard/+/events", 1)])
        async for message in client.messages:
            if not message.payload:  # A retained topic was cleared.
                continue
            data = json.loads(message.payload)
            if message.topic.matches("buzzboard/+/game"):
                home, away = data["home"], data["away"]
                print(f"{home['name']} {home['score']}, {away['name']} {away['score']}", flush=True)
            elif data["seq"] > last_seq.get(data["journal_id"], 0):  # An event may come twice.
                last_seq[data["journal_id"]] = data["seq"]
                print(f"  {data['text']}", flush=True)


asyncio.run(main(sys.argv[1], int(sys.argv[2])))
